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

  private let trees: EditTrees
  private let irregulars: IrregularWords?
  private let scorer: TokenScorer
  package let rules: TokenizationRules

  /// Makes the lemmatizer that `file` holds.
  public init(file: ModelFile) throws {
    self.file = file
    (trees, irregulars, scorer, rules) = try file.load(kind: "lemmatizer") { root in
      let trees: EditTrees = try root.child("trees")
      let scorer: TokenScorer = try root.child("scorer")
      try root.require(
        scorer.stride == TokenScorer.stride(for: LemmaCasing.count + trees.count),
        "its weights do not match its trees")
      let irregulars = try root.children["irregulars"].map(IrregularWords.init(component:))
      try root.require(irregulars?.fit(trees) ?? true, "its irregular words do not match its trees")
      return (trees, irregulars, scorer, try root.child("tokenization"))
    }
  }

  /// The root of a lemmatizer's file.
  package static func component(
    trees: EditTrees, irregulars: IrregularWords, scorer: TokenScorer, rules: TokenizationRules
  )
    -> ModelComponent
  {
    ModelComponent(
      kind: "lemmatizer",
      children: [
        "trees": trees.component, "irregulars": irregulars.component, "scorer": scorer.component,
        "tokenization": rules.component,
      ])
  }

  /// Whether the training data has `word`, in the same case.
  public func knows(_ word: String) -> Bool { scorer.knows(word) }

  /// Returns the lemma of each of one sentence's tokens.
  public func lemmas(for tokens: [String]) -> [String] {
    scorer.withWorkspace { workspace in
      workspace.read(tokens)
      // A row has a score for every tree, so a long sentence is scored a window at a time.
      let window = 64
      return tokens.indices.map { token in
        if token % window == 0 { workspace.score(token..<min(token + window, tokens.count)) }
        let word = LemmaSpelling(tokens[token])
        return trees.lemma(
          of: word, scores: workspace.lattice.scores(at: token % window),
          knownTree: irregulars?.tree(of: word))
      }
    }
  }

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
