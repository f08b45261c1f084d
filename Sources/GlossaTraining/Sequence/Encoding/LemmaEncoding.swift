import Glossa

/// A corpus's lemmas as edit trees and casings.
struct LemmaEncoding {
  /// What turns one word into one lemma.
  struct Answer {
    let word: LemmaSpelling
    let lemma: String
    /// Nil for a held-out word whose tree the training data lacks.
    let tree: Int?
    /// The trees that make a lemma which some other word has. That is all that a new word could go by.
    let treesOfKnownLemmas: [Int]
    let rightCasings: [LemmaCasing]
    let wrongCasings: [LemmaCasing]
  }

  /// How often a word must have had its one lemma for its context to be of no account.
  private static let settlingCount = 6

  let trees: EditTrees
  private let words: [String]
  private let answers: [Answer]
  /// For each token, with the sentences end to end: its answer, unless its lemma is not given.
  private let tokens: [Int?]

  /// Encodes `lemmas`, with the trees that the first `trainingCount` sentences call for.
  init(words: [[String]], lemmas: [[String]], trainingCount: Int) throws {
    struct Pair: Hashable { let word, lemma: String }
    var pairs: [Pair] = []
    var pairIDs: [Pair: Int] = [:]
    var tokens: [Int?] = []
    var trainingPairCount = 0
    for sentence in words.indices {
      for pair in zip(words[sentence], lemmas[sentence]).map(Pair.init) {
        let isGiven = !pair.lemma.isEmpty && (pair.lemma != "_" || pair.word == "_")
        if isGiven, pairIDs[pair] == nil {
          pairIDs[pair] = pairs.count
          pairs.append(pair)
        }
        tokens.append(pairIDs[pair])
      }
      if sentence < trainingCount { trainingPairCount = pairs.count }
    }
    guard trainingPairCount > 0 else {
      throw GlossaError("the data has no lemmas", remedy: "Give CoNLL-U whose third column holds them.")
    }
    let spellings = pairs.map { LemmaSpelling($0.word) }
    let steps = zip(spellings, pairs).map {
      EditTree.steps(from: $0.lowercase, to: LemmaSpelling($1.lemma).lowercase)
    }
    var distinct = [EditTree.identity]
    var treeIDs = [EditTree.identity: 0]
    for tree in steps.prefix(trainingPairCount) where treeIDs[tree] == nil {
      treeIDs[tree] = distinct.count
      distinct.append(tree)
    }
    guard distinct.count <= WeightMatrix.maximumColumnCount - 8 else {
      throw GlossaError(
        "words turn into their lemmas in \(distinct.count.grouped) different ways, which is too many to learn",
        remedy: "Check that the lemmas' column holds lemmas.")
    }
    let trees = EditTrees(distinct)
    let commonPairs = (0..<trainingPairCount).filter { Self.isCommon(pairs[$0].word) }
    let forms = Dictionary(grouping: commonPairs) { pairs[$0].lemma }
    answers = pairs.indices.map { id in
      let word = spellings[id]
      let lemma = pairs[id].lemma
      let tree = treeIDs[steps[id]]
      let known = trees.all(fitting: word).filter { tree in
        forms[trees.lemma(of: word, tree: tree, casing: .lowercase)]?
          .contains { spellings[$0].lowercase != word.lowercase } == true
      }
      let right = LemmaCasing.allCases.filter { trees.lemma(of: word, tree: tree ?? 0, casing: $0) == lemma }
      return Answer(
        word: word, lemma: lemma, tree: tree, treesOfKnownLemmas: known, rightCasings: right,
        wrongCasings: LemmaCasing.allCases.filter { !right.contains($0) })
    }
    self.trees = trees
    self.words = pairs.map(\.word)
    self.tokens = tokens
  }

  subscript(token: Int) -> Answer? { tokens[token].map { answers[$0] } }

  /// The lemmas of some tokens, and the words among them that are settled.
  func lexicon(of tokens: [Int], bonus: Float, language: String?) -> LemmaLexicon {
    var counts = [Int](repeating: 0, count: answers.count)
    for token in tokens { if let id = self.tokens[token] { counts[id] += 1 } }
    let seen = counts.indices.filter { counts[$0] > 0 }
    // Even "the" is now and then a slip for "they", so one token in a hundred may dissent.
    func settlingAnswer(among ids: [Int]) -> Int? {
      let total: Int = ids.reduce(0) { $0 + counts[$1] }
      return ids.first { counts[$0] >= Self.settlingCount && 100 * counts[$0] >= 99 * total }
    }
    let byWord: [String: [Int]] = Dictionary(grouping: seen) { LemmaLexicon.key(of: words[$0]) }
    let settled: [Int] = byWord.values.compactMap(settlingAnswer).sorted()
    return LemmaLexicon(
      lemmas: seen.filter { Self.isCommon(words[$0]) }.map { answers[$0].lemma },
      settled: settled.map { (LemmaLexicon.key(of: words[$0]), answers[$0].lemma) }, bonus: bonus,
      language: language)
  }

  /// Whether a word is no name. Names are of every language, and say nothing of how words inflect.
  private static func isCommon(_ word: String) -> Bool {
    word.unicodeScalars.first.map { !ScalarTraits($0).isUppercase } ?? false
  }

  /// The words of some tokens that always have one tree, which changes the stem or which few other words have.
  func irregularWords(among tokens: [Int]) -> IrregularWords {
    let seen = Set(tokens.compactMap { self.tokens[$0] }).sorted().map { answers[$0] }
    let byWord = Dictionary(grouping: seen, by: \.word.lowercase)
    var met = Set<[Unicode.Scalar]>()
    var wordCounts = [Int](repeating: 0, count: trees.count)
    var unanimous: [(word: LemmaSpelling, tree: Int)] = []
    for answer in seen where met.insert(answer.word.lowercase).inserted {
      guard let tree = answer.tree, byWord[answer.word.lowercase]?.allSatisfy({ $0.tree == tree }) == true
      else { continue }
      unanimous.append((answer.word, tree))
      wordCounts[tree] += 1
    }
    return IrregularWords(
      unanimous.filter { $0.tree != 0 && (wordCounts[$0.tree] <= 20 || trees.changesStem($0.tree)) })
  }
}

extension EditTree {
  /// Longer words are not compared letter by letter, which takes time with the square of their length.
  private static let longestWord = 64

  /// The tree that turns `word` into `lemma`.
  static func steps(from word: [Unicode.Scalar], to lemma: [Unicode.Scalar]) -> [Step] {
    word == lemma ? identity : steps(from: word[...], to: lemma[...], isRoot: true)
  }

  private static func steps(
    from word: ArraySlice<Unicode.Scalar>, to lemma: ArraySlice<Unicode.Scalar>, isRoot: Bool
  ) -> [Step] {
    var shared = (word: 0, lemma: 0, length: 0)
    if max(word.count, lemma.count) <= longestWord {
      for start in word.indices {
        for other in lemma.indices {
          let length = zip(word[start...], lemma[other...]).prefix(while: ==).count
          if length > shared.length { shared = (start, other, length) }
        }
      }
    }
    guard shared.length > 0 else {
      return word.map { Kind.delete.step($0 == "’" ? "'" : $0) } + lemma.map { Kind.insert.step($0) }
    }
    return steps(from: word[..<shared.word], to: lemma[..<shared.lemma], isRoot: false)
      + (isRoot ? identity : Array(repeating: Kind.keepOne.step(), count: shared.length))
      + steps(
        from: word[(shared.word + shared.length)...], to: lemma[(shared.lemma + shared.length)...],
        isRoot: false)
  }
}
