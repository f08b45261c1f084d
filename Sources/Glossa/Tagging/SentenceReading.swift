/// The tokens of a sentence that a tagger is shown, with the way back to the whole sentence.
struct SentenceReading {
  var tokens: [String]
  /// How many tokens the whole sentence has.
  let length: Int
  /// Where each token that is shown stands in the whole sentence, unless all are shown.
  private var positions: [Int]?

  init(_ tokens: [String]) {
    self.tokens = tokens
    length = tokens.count
  }

  var hidesTokens: Bool { positions != nil }

  mutating func hide(where isHidden: (Int) -> Bool) {
    let shown = tokens.indices.filter { !isHidden($0) }
    guard shown.count < length else { return }
    tokens = shown.map { tokens[$0] }
    positions = shown
  }

  /// Where a span of shown tokens stands in the whole sentence. It takes in the hidden tokens within it.
  func whole(_ span: TagSpan) -> TagSpan {
    guard let positions else { return span }
    return TagSpan(
      label: span.label, tokens: positions[span.tokens.lowerBound]..<positions[span.tokens.upperBound - 1] + 1
    )
  }

  /// A value for each token of the whole sentence, from its position there and among those shown, if it is shown.
  func mapWhole<Value>(_ value: (_ position: Int, _ shown: Int?) -> Value) -> [Value] {
    var next = 0
    return (0..<length).map { position in
      guard next < tokens.count, positions?[next] ?? next == position else { return value(position, nil) }
      next += 1
      return value(position, next - 1)
    }
  }
}
