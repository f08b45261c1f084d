import Glossa

/// A task's texts, read once, and their features under one recipe after another.
final class FeatureStore {
  typealias Features = (matrix: SparseMatrix, extractor: FeatureExtractor)

  /// The recipe that suits the texts' length and script, within what the options fix.
  let usualRecipe: TermRecipe

  private let task: ClassificationTask
  private let rules: WordReader.Rules
  /// A very large corpus lets go of these once its terms are counted, and is read again if need be.
  private var texts: TokenizedTexts?
  /// How many words make a corpus very large.
  var largeWordCount = 20_000_000
  /// Whether other terms may be asked for later. If not, a corpus of any size is treated as a very large one, and
  /// the held-out features last only until those of all the texts are asked for.
  var keepsWords = true
  private let monitor: ProgressMonitor
  private var counted: Counts?
  private var weighted: [TermRecipe: Features] = [:]
  /// The same for each split.
  private var folds: [TermMatrix] = []
  private var weightedFolds: [TermRecipe: [SparseMatrix]] = [:]
  /// What a single split took out of the counts, so that it need not copy them.
  private var removed: [RemovedTerms] = []

  private struct Counts {
    let terms: TermRecipe.Terms
    let matrix: TermMatrix
    /// How often a term must occur to be sure of its place in the vocabulary.
    let leastCount: Int
  }

  init(_ task: ClassificationTask, options: FeatureOptions, monitor: ProgressMonitor) throws {
    let training = task.texts[..<task.trainingCount]
    let settings = options.wordSettings(for: training)
    self.task = task
    self.monitor = monitor
    rules = WordReader.Rules(settings, lemmatizer: task.lemmatizer)
    let texts = try TokenizedTexts(training, rules: rules, monitor: monitor)
    self.texts = texts
    usualRecipe = Self.usualRecipe(for: texts, count: training.count, settings: settings, options: options)
  }

  /// A row for each of the task's texts. Recipes with the same terms share the work, and the memory.
  func features(for recipe: TermRecipe, releasingOthers: Bool = false) throws -> Features {
    if releasingOthers { weighted = weighted.filter { $0.key == recipe } }
    if releasingOthers || !removed.isEmpty {
      Parallel.forEach(removed.count) { [removed] in removed[$0].putBack() }
      releaseFolds()
    }
    if let features = weighted[recipe] { return features }
    let matrix = try counts(of: recipe.terms) { $0.serves(recipe.weighting) }.matrix
    let features = matrix.features(
      recipe.weighting, normalized: recipe.normalizes, savingMemory: texts == nil)
    weighted[recipe] = features
    return features
  }

  /// For each of the task's splits, a row for every text, with nothing learned from those that it holds out.
  func heldOutFeatures(for recipe: TermRecipe) throws -> [SparseMatrix] {
    if let matrices = weightedFolds[recipe] { return matrices }
    guard task.corpus.count == task.trainingCount else { return [try features(for: recipe).matrix] }
    if counted?.terms != recipe.terms || folds.isEmpty || !folds[0].serves(recipe.weighting) {
      let whole = try counts(of: recipe.terms, where: \.hasCounts)
      if !keepsWords, weighted.isEmpty, task.splits.count == 1, recipe.terms.settings.characterGrams == nil {
        let fold = whole.matrix.forgettingInPlace(task.splits[0].heldOut, minimumCount: whole.leastCount)
        folds = [fold.matrix]
        removed = fold.removed
      } else {
        folds = task.splits.map { whole.matrix.forgetting($0.heldOut, minimumCount: whole.leastCount) }
      }
    }
    let matrices = folds.map {
      $0.features(recipe.weighting, normalized: recipe.normalizes, savingMemory: removed.isEmpty).matrix
    }
    weightedFolds[recipe] = matrices
    return matrices
  }

  /// The features of `recipe` over a smaller vocabulary, weighted as the training texts among `rows` have it.
  func features(for recipe: TermRecipe, over vocabulary: Vocabulary, rows: [Int]) throws -> Features {
    let matrix = try count(vocabulary, settings: recipe.terms.settings)
    let others = Set(task.trainingRows).subtracting(rows).sorted()
    return (others.isEmpty ? matrix : matrix.forgetting(others, minimumCount: 0))
      .features(recipe.weighting, normalized: recipe.normalizes)
  }

  /// The counts of `terms`, which are taken anew unless those at hand will do.
  private func counts(of terms: TermRecipe.Terms, where willDo: (TermMatrix) -> Bool) throws -> Counts {
    if let counted, counted.terms == terms, willDo(counted.matrix) { return counted }
    counted = nil
    weighted = [:]
    releaseFolds()
    let counts = try count(terms)
    counted = counts
    return counts
  }

  private func releaseFolds() {
    folds = []
    weightedFolds = [:]
    removed = []
  }

  private func tokenizedTexts() throws -> TokenizedTexts {
    try texts ?? TokenizedTexts(task.texts[..<task.trainingCount], rules: rules, monitor: monitor)
  }

  private func count(_ terms: TermRecipe.Terms) throws -> Counts {
    let words = try tokenizedTexts()
    texts = words
    defer { if !keepsWords || words.wordCount > largeWordCount { texts = nil } }
    try monitor.report("Finding terms")
    let found = CountedVocabulary(of: words, settings: terms.settings, minimumCount: terms.minimumCount)
    let size = terms.vocabularySize ?? .max
    return Counts(
      terms: terms, matrix: try count(found.commonest(size), settings: terms.settings),
      leastCount: max(terms.minimumCount, found.leastCount(amongCommonest: size)))
  }

  private func count(_ vocabulary: Vocabulary, settings: TermSettings) throws -> TermMatrix {
    guard vocabulary.count > 2 else {
      throw GlossaError(
        "no term of the training texts is left to learn from",
        remedy: """
          Check the text column, and any \(setting: "minimumCount"), \(setting: "minimumWordLength") or \
          \(setting: "stopWords").
          """,
        file: task.corpus.name)
    }
    return try TermMatrix(
      tokenizedTexts(), followedBy: task.texts[task.trainingCount...], vocabulary: vocabulary,
      rules: WordReader.Rules(settings, lemmatizer: task.lemmatizer),
      monitor: monitor)
  }

  /// Character n-grams help short texts, and cost more than they give on long ones. Where a token is one
  /// character or cluster, longer runs of tokens take their place.
  ///
  /// - Parameter share: How much of the corpus the texts are.
  static func usualRecipe(
    for texts: TokenizedTexts, count: Int, settings: TermSettings, options: FeatureOptions, share: Double = 1
  ) -> TermRecipe {
    var (ideographs, clusters) = (0, 0)
    for word in 2..<texts.spellings.count {
      let traits = ScalarTraits(texts.spellings.bytes(at: word).scalar(at: 0).value)
      ideographs += traits.isIdeographic ? Int(texts.frequencies[word]) : 0
      clusters += traits.isClustered ? Int(texts.frequencies[word]) : 0
    }
    let total = texts.wordCount
    let whole = Double(total) / share
    let usualWords = 4 * clusters > total ? 1...4 : 4 * ideographs > total ? 1...3 : 1...2
    let wantsCharacters =
      options.wordNGrams == 0...0
      || (2 * (ideographs + clusters) < total && (total < 60 * count || whole < 50_000))
    var settings = settings
    settings.wordGrams = options.wordNGrams == 0...0 ? nil : options.wordNGrams ?? usualWords
    settings.characterGrams =
      options.characterNGrams == 0...0 ? nil : options.characterNGrams ?? (wantsCharacters ? 2...5 : nil)
    let minimumCount = options.minimumCount ?? (whole > 20_000_000 ? 3 : whole > 300_000 ? 2 : 1)
    return TermRecipe(
      terms: TermRecipe.Terms(
        settings: settings, minimumCount: minimumCount, vocabularySize: options.vocabularySize),
      weighting: options.weighting ?? .tfidf, normalizes: options.normalizes)
  }
}
