/// How a corpus's tokens differ from Unicode's words, so that raw text can be cut as the corpus was.
///
/// Cutting starts from Unicode's words. Some are cut further ("do", "n't"), and then some neighbours are
/// joined ("AT&T"). All texts in the rules are case-folded.
package struct TokenizationRules: Sendable {
  /// A mark with what touches it on either side.
  package struct Junction: Hashable, Codable, Sendable {
    package enum Side: String, Codable, Sendable {
      case letter, digit, nothing

      /// The side that `scalar` makes. Han and kana make none, since no spaces show where their words end.
      package init(_ scalar: Unicode.Scalar?) {
        guard let traits = scalar.map(ScalarTraits.init), !traits.isIdeographic else {
          self = .nothing
          return
        }
        self = traits.isLetter || traits.isMark ? .letter : traits.isNumber ? .digit : .nothing
      }
    }

    package let before: Side
    package let mark: String
    package let after: Side

    package init(before: Side, mark: Unicode.Scalar, after: Side) {
      self.before = before
      self.mark = mark == "’" ? "'" : String(mark)
      self.after = after
    }
  }

  /// The rules that hold for any word.
  package struct Patterns: Codable, Sendable {
    /// Endings that are tokens of their own, longest first, such as "n't".
    package var suffixes: [String] = []
    /// Beginnings that are tokens of their own, such as French "l'".
    package var prefixes: [String] = []
    /// Marks that hold a token together, such as the hyphen of "USB-C".
    package var joins: [Junction] = []
    /// Marks that part tokens although Unicode's rules keep them inside a word.
    package var cuts: [Junction] = []
    /// Marks that make one token when they are repeated, as in "...".
    package var repeatedMarks: [String] = []
    /// Whether web and e-mail addresses are one token each.
    package var keepsAddresses = true
    /// Whether any of the whole tokens has a space in it.
    package var joinsAcrossSpaces = false

    package init() {}
  }

  let patterns: Patterns
  /// Tokens that stay whole, such as "c++".
  let wholeTokens: PhraseTable
  /// Words that are two tokens, such as "cannot", and the number of scalars in the first.
  let doubleWords: PhraseTable
  let firstLengths: StoredArray<UInt8>
  let joins: Set<Junction>
  let cuts: Set<Junction>

  package init(patterns: Patterns, wholeTokens: some Sequence<[UInt8]>, doubleWords: [[UInt8]: UInt8]) {
    let words = PhraseTable.sorted(doubleWords.keys)
    self.init(
      patterns, PhraseTable(sorted: PhraseTable.sorted(wholeTokens)), PhraseTable(sorted: words),
      StoredArray(words.compactMap { doubleWords[$0] }))
  }

  private init(
    _ patterns: Patterns, _ whole: PhraseTable, _ double: PhraseTable, _ lengths: StoredArray<UInt8>
  ) {
    self.patterns = patterns
    wholeTokens = whole
    doubleWords = double
    firstLengths = lengths
    joins = Set(patterns.joins)
    cuts = Set(patterns.cuts)
  }

  /// Unicode's words with "'s" cut off, so that "Apple" is found in "Apple's".
  package static let possessives: TokenizationRules = {
    var patterns = Patterns()
    patterns.suffixes = ["'s"]
    return TokenizationRules(patterns: patterns, wholeTokens: [], doubleWords: [:])
  }()

  /// Whether a stretch of text with no white space starts as a web address does.
  @inlinable
  package static func startsWebAddress(_ text: some Sequence<UInt8>) -> Bool {
    ["http://", "https://", "www."].contains { text.starts(with: $0.utf8) }
  }
}

extension TokenizationRules: StoredComponent {
  package init(component: ModelComponent) throws {
    let doubleWords: PhraseTable = try component.child("double_words")
    self.init(
      try component.settings(ofKind: "tokenization"), try component.child("whole_tokens"), doubleWords,
      try component.section("first_lengths", count: doubleWords.count))
  }

  /// The rules of a tagger, a lemmatizer or a gazetteer; nil for any other model.
  package init?(of file: ModelFile) throws {
    guard
      let rules = try file.root.children["tokenization"].map(Self.init(component:))
        ?? (file.kind == "gazetteer" ? .possessives : nil)
    else { return nil }
    self = rules
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "tokenization", settings: patterns, sections: ["first_lengths": firstLengths],
      children: ["whole_tokens": wholeTokens.component, "double_words": doubleWords.component])
  }
}
