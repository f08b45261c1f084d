/// A row's text, to be answered token by token.
enum RowTokens: Sendable {
  /// A text that is short, or that came with its tokens.
  case whole(SegmentedText)
  /// A text whose answer would take too much memory in one piece.
  case long(TextCuts)

  var text: String {
    switch self {
    case .whole(let segments): segments.text
    case .long(let cuts): cuts.text
    }
  }
}

/// The answer to a text. That to a long text is made only when it is read, and then part by part if it can be.
enum PartedAnswer<Part: Sendable>: Sendable {
  case ready(Part)
  case deferred(TextCuts, answer: @Sendable (SegmentedText) -> Part, whole: Locked<Part?>)

  init(to tokens: RowTokens, answer: @escaping @Sendable (SegmentedText) -> Part) {
    switch tokens {
    case .whole(let segments): self = .ready(answer(segments))
    case .long(let cuts): self = .deferred(cuts, answer: answer, whole: Locked(nil))
    }
  }

  /// The answer in one piece, which is made once.
  var whole: Part {
    switch self {
    case .ready(let part): part
    case .deferred(let cuts, let answer, let kept):
      kept.withLock { kept in
        let part = kept ?? answer(cuts.segments)
        kept = part
        return part
      }
    }
  }

  /// Hands over the answers to consecutive runs of sentences.
  func forEachPart(_ body: (Part) -> Void) {
    switch self {
    case .ready(let part): body(part)
    case .deferred(let cuts, let answer, _): cuts.forEachPart(answer: answer, body)
    }
  }
}
