/// A list of terms, each with a label, that finds them in text.
///
/// ```swift
/// let planets = try Gazetteer(contentsOf: url)
/// planets.label(for: "Mars")  // "planet"
/// planets.prediction(for: "Is there life on Mars?").spans.map(\.text)  // ["Mars"]
/// ```
///
/// A term matches whole tokens. Where terms overlap, the one that starts first wins, and then the longest.
/// Its tags follow IOB2, and its probabilities are all 1.
public struct Gazetteer: Tagger {
  /// The model as it is stored.
  public let file: ModelFile
  package let terms: TermList

  /// Makes the gazetteer that `file` holds.
  public init(file: ModelFile) throws {
    self.file = file
    terms = try file.load(kind: "gazetteer", TermList.init(component:))
  }

  /// IOB2.
  public var scheme: TagScheme { TagScheme(.iob2) }

  /// Returns the label of `term`, or `nil` if it is not listed.
  public func label(for term: String) -> String? { terms.label(of: term).map { terms.labels[$0] } }

  /// Whether `word` is a term by itself.
  public func knows(_ word: String) -> Bool { terms.label(of: word) != nil }

  /// Returns the tags that mark the terms in each sentence.
  public func tags(for sentences: [[String]]) -> [[String]] {
    sentences.flatMapBlocks { $0.map { scheme.tags(for: spans(in: $0), tokenCount: $0.count) } }
  }

  /// Finds the terms in each text.
  public func predictions(for texts: [String], markup: Markup) -> [TaggedText] {
    texts.flatMapBlocks { $0.map { prediction(for: SegmentedText($0, markup: markup, rules: .possessives)) } }
  }

  /// Finds the terms in each sentence.
  public func predictions(forTokens sentences: [[String]]) -> [TaggedText] {
    sentences.flatMapBlocks { $0.map { prediction(for: SegmentedText(tokens: $0)) } }
  }

  /// A term may cross what looks like the end of a sentence, as "Yahoo! Mail" does.
  func spans(in text: SegmentedText) -> [TagSpan] { spans(in: text.tokens) }

  private func spans(in tokens: [String]) -> [TagSpan] {
    terms.matches(in: tokens).map { TagSpan(label: terms.labels[$0.label], tokens: $0.tokens) }
  }

  package func prediction(for text: SegmentedText) -> TaggedText {
    let spans = spans(in: text)
    let tags = scheme.tags(for: spans, tokenCount: text.tokens.count)
    return TaggedText(text, scheme: scheme, tags: tags.map { ($0, 1) }, spans: spans.map { ($0, 1) })
  }
}
