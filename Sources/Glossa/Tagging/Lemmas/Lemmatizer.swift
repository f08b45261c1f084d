/// A trained model that gives each word its dictionary form, as the word's context calls for.
///
/// ```swift
/// let lemmatizer = try Lemmatizer(contentsOf: url)
/// lemmatizer.lemmas(for: ["She", "saw", "two", "saws"])  // ["she", "see", "two", "saw"]
/// ```
public struct Lemmatizer: StoredModel {
  /// A token of a text, with its lemma.
  public struct Token: Sendable, Equatable {
    /// The token as it reads.
    public let text: String
    /// Where the token stands in the text.
    public let range: Range<String.Index>
    /// The token's dictionary form.
    public let lemma: String
  }

  /// The model as it is stored.
  public let file: ModelFile

  /// Its own model, and then those of the lemmatizers that it includes for other languages.
  private var models: [LemmaModel]

  package var rules: TokenizationRules { models[0].rules }

  /// Makes the lemmatizer that `file` holds.
  public init(file: ModelFile) throws {
    self.file = file
    models = try file.load(kind: "lemmatizer") { root in
      try sequence(first: root) { $0.children["included"] }.map(LemmaModel.init)
    }
  }

  /// The root of a lemmatizer's file.
  package static func component(
    trees: EditTrees, irregulars: IrregularWords, lexicon: LemmaLexicon, scorer: TokenScorer,
    rules: TokenizationRules, included: Lemmatizer?
  ) -> ModelComponent {
    var component = ModelComponent(
      kind: "lemmatizer",
      children: [
        "trees": trees.component, "irregulars": irregulars.component, "lexicon": lexicon.component,
        "scorer": scorer.component, "tokenization": rules.component,
      ])
    component.children["included"] = included?.component
    return component
  }

  /// Whether another lemmatizer can include this one, and tell its sentences from its own.
  package var canBeIncluded: Bool { models[0].lexicon != nil }

  /// This lemmatizer with only the model that was trained for `language`, if it has one.
  package func narrowed(to language: String) -> Lemmatizer {
    var narrowed = self
    if let model = models.first(where: { $0.lexicon?.language == language }) { narrowed.models = [model] }
    return narrowed
  }

  /// Whether the training data has `word`, in the same case.
  public func knows(_ word: String) -> Bool { models.contains { $0.scorer.knows(word) } }

  /// Returns the lemma of each of one sentence's tokens.
  public func lemmas(for tokens: [String]) -> [String] { models.lemmas(for: tokens) }

  /// Returns the lemmas of several sentences' tokens, using every core.
  public func lemmas(for sentences: [[String]]) -> [[String]] {
    sentences.flatMapBlocks { $0.map(lemmas(for:)) }
  }

  /// Cuts `text` into sentences and tokens as the training data was cut, and finds each token's lemma.
  ///
  /// - Complexity: O(length of the text).
  public func tokens(in text: String, markup: Markup = .plain) -> [Token] {
    tokens(in: SegmentedText(text, markup: markup, rules: rules))
  }

  package func tokens(in text: SegmentedText) -> [Token] {
    text.tokensBySentence.flatMap(lemmas(for:)).enumerated().map { index, lemma in
      Token(text: text.tokens[index], range: text.ranges[index], lemma: lemma)
    }
  }
}

extension EditTrees {
  /// The lemma that the best of a token's scores give: those of the casings, then those of the trees.
  package func lemma(of word: LemmaSpelling, scores: VectorView, knownTree: Int? = nil) -> String {
    let treeScores = scores.part(LemmaCasing.count..<scores.count)
    let tree = knownTree ?? best(for: word, scores: treeScores, above: treeScores[0]) ?? 0
    return lemma(of: word, tree: tree, casing: LemmaCasing.best(scores: scores) ?? .asWritten)
  }
}
