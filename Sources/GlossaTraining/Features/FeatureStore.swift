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
  private let monitor: ProgressMonitor
  private var counted: (terms: TermRecipe.Terms, matrix: TermMatrix)?
  private var weighted: [TermRecipe: Features] = [:]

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
    if let features = weighted[recipe] { return features }
    let terms = recipe.terms
    if let counted, counted.terms == terms, counted.matrix.serves(recipe.weighting) {
      weighted[recipe] = counted.matrix.features(
        recipe.weighting, normalized: recipe.normalizes, savingMemory: texts == nil)
    } else {
      (counted, weighted) = (nil, [:])
      counted = (terms, try count(terms))
    }
    return try features(for: recipe)
  }

  /// The features of `recipe` over a smaller vocabulary.
  func features(for recipe: TermRecipe, over vocabulary: Vocabulary) throws -> Features {
    try count(vocabulary, settings: recipe.terms.settings).features(
      recipe.weighting, normalized: recipe.normalizes)
  }

  private func tokenizedTexts() throws -> TokenizedTexts {
    try texts ?? TokenizedTexts(task.texts[..<task.trainingCount], rules: rules, monitor: monitor)
  }

  private func count(_ terms: TermRecipe.Terms) throws -> TermMatrix {
    let words = try tokenizedTexts()
    texts = words
    defer { if words.wordCount > largeWordCount { texts = nil } }
    try monitor.report("Finding terms")
    let found = CountedVocabulary(of: words, settings: terms.settings, minimumCount: terms.minimumCount)
    return try count(found.commonest(terms.vocabularySize ?? .max), settings: terms.settings)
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
  private static func usualRecipe(
    for texts: TokenizedTexts, count: Int, settings: TermSettings, options: FeatureOptions
  ) -> TermRecipe {
    var (ideographs, clusters) = (0, 0)
    for word in 2..<texts.spellings.count {
      let traits = ScalarTraits(texts.spellings.bytes(at: word).scalar(at: 0).value)
      ideographs += traits.isIdeographic ? Int(texts.frequencies[word]) : 0
      clusters += traits.isClustered ? Int(texts.frequencies[word]) : 0
    }
    let total = texts.wordCount
    let usualWords = 4 * clusters > total ? 1...4 : 4 * ideographs > total ? 1...3 : 1...2
    let wantsCharacters =
      options.wordNGrams == 0...0
      || (2 * (ideographs + clusters) < total && (total < 60 * count || total < 50_000))
    var settings = settings
    settings.wordGrams = options.wordNGrams == 0...0 ? nil : options.wordNGrams ?? usualWords
    settings.characterGrams =
      options.characterNGrams == 0...0 ? nil : options.characterNGrams ?? (wantsCharacters ? 2...5 : nil)
    let minimumCount = options.minimumCount ?? (total > 20_000_000 ? 3 : total > 300_000 ? 2 : 1)
    return TermRecipe(
      terms: TermRecipe.Terms(
        settings: settings, minimumCount: minimumCount, vocabularySize: options.vocabularySize),
      weighting: options.weighting ?? .tfidf, normalizes: options.normalizes)
  }
}
