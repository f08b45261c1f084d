/// Something that can be said of a token, as a short text. Model files name these, so none can ever change.
package enum TokenAttribute: String, CaseIterable, Codable, Sendable {
  /// The token as written, in NFC.
  case word
  /// The token, case-folded. Affixes are cut from this.
  case lowercase
  /// "Aa-0" for "Boeing-747": a character for each run of capitals, other letters or digits.
  case shape
  /// The same, with up to four characters for a run: "Aaaaa-000".
  case longShape = "long_shape"
  case prefix1, prefix2, prefix3, prefix4, prefix5
  case suffix1, suffix2, suffix3, suffix4, suffix5
  /// What follows the last hyphen.
  case lastPart = "last_part"
  /// The number of scalars, up to ten.
  case length

  // These depend on the sentence as well as on the word.

  /// The `WordForm` of the token before, of the token, and of the token after.
  case forms
  /// Whether the sentence is in lower case, in capitals, in title case or none of these.
  case sentenceCase = "sentence_case"
  /// The token's place in a term of the gazetteer, and that term's label.
  case listed

  package var dependsOnSentence: Bool { self == .forms || self == .sentenceCase || self == .listed }
}

/// The roughest description of how a word is written.
enum WordForm: Int, CaseIterable {
  case edge, lower, capitalized, capitals, mixed, number, symbol

  var name: String {
    switch self {
    case .edge: "|"
    case .lower: "a"
    case .capitalized: "Aa"
    case .capitals: "A"
    case .mixed: "aA"
    case .number: "0"
    case .symbol: "."
    }
  }
}

/// Works out one word's attributes at a time, in buffers that it reuses.
struct WordDescription {
  private var word: [UInt8] = []
  private var lowercase: [UInt8] = []
  private var shape: [UInt8] = []
  private var longShape: [UInt8] = []
  /// Where each scalar of `lowercase` starts, and then its end.
  private var bounds: [Int] = []

  mutating func describe(_ token: UnsafeBufferPointer<UInt8>) {
    word.removeAll(keepingCapacity: true)
    lowercase.removeAll(keepingCapacity: true)
    bounds.removeAll(keepingCapacity: true)
    Normalization.appendWord(token, foldingCase: false, to: &word)
    Normalization.appendWord(token, foldingCase: true, to: &lowercase)
    for offset in lowercase.indices where !UTF8.isContinuation(lowercase[offset]) { bounds.append(offset) }
    bounds.append(lowercase.count)
    findShapes()
  }

  var form: WordForm {
    let capital = UInt8(ascii: "A")
    let letter = UInt8(ascii: "a")
    switch (shape.contains(capital), shape.contains(letter)) {
    case (true, true): return shape.first == capital ? .capitalized : .mixed
    case (true, false): return .capitals
    case (false, true): return .lower
    case (false, false): return shape.contains(UInt8(ascii: "0")) ? .number : .symbol
    }
  }

  /// Calls `body` with the attribute's text, unless the word has none.
  func withValue(of attribute: TokenAttribute, _ body: (UnsafeBufferPointer<UInt8>) -> UInt32?) -> UInt32? {
    let length = bounds.count - 1
    func part(_ range: Range<Int>) -> UInt32? { lowercase.withUnsafeBufferPointer { body($0.part(range)) } }
    func prefix(_ count: Int) -> UInt32? { count <= length ? part(0..<bounds[count]) : nil }
    // The short suffixes also describe neighbours, so a shorter word stands for its own.
    func suffix(_ count: Int) -> UInt32? {
      count <= max(length, 3) ? part(bounds[max(0, length - count)]..<lowercase.count) : nil
    }
    switch attribute {
    case .word: return word.withUnsafeBufferPointer(body)
    case .lowercase: return part(lowercase.indices)
    case .shape: return shape.withUnsafeBufferPointer(body)
    case .longShape: return longShape.withUnsafeBufferPointer(body)
    case .prefix1: return prefix(1)
    case .prefix2: return prefix(2)
    case .prefix3: return prefix(3)
    case .prefix4: return prefix(4)
    case .prefix5: return prefix(5)
    case .suffix1: return suffix(1)
    case .suffix2: return suffix(2)
    case .suffix3: return suffix(3)
    case .suffix4: return suffix(4)
    case .suffix5: return suffix(5)
    case .lastPart:
      return lowercase.lastIndex(of: UInt8(ascii: "-")).flatMap { part($0 + 1..<lowercase.count) }
    case .length:
      var digits = String(min(length, 10))
      return digits.withUTF8(body)
    case .forms, .sentenceCase, .listed: return nil
    }
  }

  private mutating func findShapes() {
    shape.removeAll(keepingCapacity: true)
    longShape.removeAll(keepingCapacity: true)
    var previous: Unicode.Scalar? = nil
    var run: Int = 0
    var offset: Int = 0
    while offset < word.count {
      let (scalar, end) = word.withUnsafeBufferPointer { $0.scalar(at: offset) }
      offset = end
      guard let symbol = Self.symbol(for: scalar) else { continue }
      run = symbol == previous ? run + 1 : 1
      previous = symbol
      if run == 1 { UTF8.encode(symbol) { shape.append($0) } }
      if run <= 4 { UTF8.encode(symbol) { longShape.append($0) } }
    }
  }

  private static func symbol(for scalar: Unicode.Scalar) -> Unicode.Scalar? {
    let traits = ScalarTraits(scalar)
    if traits.isMark { return nil }
    if traits.isLetter { return traits.isUppercase ? "A" : "a" }
    if traits.isNumber { return "0" }
    return traits.isPictographic ? "☺" : scalar
  }
}
