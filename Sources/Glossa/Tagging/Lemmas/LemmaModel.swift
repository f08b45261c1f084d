/// The part of a lemmatizer that one run of training made, for one language.
struct LemmaModel: Sendable {
  private let trees: EditTrees
  private let irregulars: IrregularWords?
  let scorer: TokenScorer
  /// Files of version 1.0 have none.
  let lexicon: LemmaLexicon?
  let rules: TokenizationRules

  init(_ root: ModelComponent) throws {
    try root.expect(kind: "lemmatizer")
    trees = try root.child("trees")
    scorer = try root.child("scorer")
    try root.require(
      scorer.stride == TokenScorer.stride(for: LemmaCasing.count + trees.count),
      "its weights do not match its trees")
    irregulars = try root.children["irregulars"].map(IrregularWords.init(component:))
    try root.require(irregulars?.fit(trees) ?? true, "its irregular words do not match its trees")
    lexicon = try root.children["lexicon"].map(LemmaLexicon.init(component:))
    rules = try root.child("tokenization")
  }

  func lemmas(for tokens: [String]) -> [String] {
    scorer.withWorkspace { workspace in
      workspace.read(tokens)
      guard let lexicon else { return lemmas(scoringAll: tokens, in: workspace) }
      // Four tokens in five are settled, so the rest are scored one by one.
      var row = [Float](repeating: 0, count: scorer.stride)
      var lemmas: [String] = []
      lemmas.reserveCapacity(tokens.count)
      row.withVectorView { scores in
        for (index, token) in tokens.enumerated() {
          if let lemma = lexicon.settledLemma(of: token) {
            lemmas.append(lemma)
            continue
          }
          scores.fill(with: 0)
          for feature in workspace.features(of: index) { addWeights(of: feature, to: scores) }
          let word = LemmaSpelling(token)
          let tree = irregulars?.tree(of: word) ?? bestTree(for: word, scores: scores, lexicon: lexicon)
          lemmas.append(trees.lemma(of: word, scores: scores, knownTree: tree))
        }
      }
      return lemmas
    }
  }

  /// Sums in the order that files with no lexicon were always summed in, which decides their ties.
  private func lemmas(scoringAll tokens: [String], in workspace: ScoringWorkspace) -> [String] {
    // A row has a score for every tree, so a long sentence is scored a window at a time.
    let window = 64
    return tokens.indices.map { token in
      if token % window == 0 { workspace.score(token..<min(token + window, tokens.count)) }
      let word = LemmaSpelling(tokens[token])
      return trees.lemma(
        of: word, scores: workspace.lattice.scores(at: token % window), knownTree: irregulars?.tree(of: word))
    }
  }

  private func addWeights(of feature: Int, to scores: VectorView) {
    let weights = scorer.weights
    if feature < weights.frequent.rowCount {
      weights.frequent.addRow(feature, to: scores)
    } else {
      weights.rare.addRow(feature - weights.frequent.rowCount, to: scores)
    }
  }

  private func bestTree(for word: LemmaSpelling, scores: VectorView, lexicon: LemmaLexicon) -> Int {
    let scores = scores.part(LemmaCasing.count..<scores.count)
    let bonus = lexicon.bonus
    var best = 0
    var highest = -Float.infinity
    for tree in 0..<trees.count where scores[tree] + bonus > highest && trees.fits(tree, word) {
      let isKnown = lexicon.has(trees.lemma(of: word, tree: tree, casing: .lowercase))
      let score = scores[tree] + (isKnown ? bonus : 0)
      if score > highest {
        best = tree
        highest = score
      }
    }
    return best
  }
}

extension [LemmaModel] {
  /// The lemmas of the model that knows most of a sentence's words, or of the first among equals.
  func lemmas(for tokens: [String]) -> [String] {
    guard count > 1 else { return self[0].lemmas(for: tokens) }
    // Marks are in every language, and names travel.
    let telling = tokens.indices.filter { index in
      guard let first = tokens[index].unicodeScalars.first.map(ScalarTraits.init) else { return false }
      return first.isLetter && (index == 0 || !first.isUppercase)
    }
    let counts = map { model in telling.count { model.lexicon?.settledLemma(of: tokens[$0]) != nil } }
    // Where the common words leave a doubt, the others decide by whether their lemmas are known.
    let rivals = indices.filter { counts[$0] + 1 >= counts.max() ?? 0 }
    let answers = rivals.map { rival in
      let lemmas = self[rival].lemmas(for: tokens)
      let knownCount = telling.count { self[rival].lexicon?.has(lemmas[$0]) == true }
      return (lemmas: lemmas, evidence: counts[rival] + knownCount)
    }
    return answers.min { $0.evidence > $1.evidence }?.lemmas ?? tokens
  }
}
