import Glossa
import GlossaCorpora
import GlossaEvaluation

// What training from disk and training over partitions have in common.
extension ClassifierTrainer {
  /// A recipe, and how it did. The trial has it with the logit adjustment that the held-out scores chose.
  typealias RecipeChoice = Search<LinearRecipe>.Choice<ClassifierTrial<LinearRecipe>>

  /// Whether the algorithm is one that can learn from a block of examples at a time.
  package var isLinear: Bool {
    labelNames.isEmpty && [.auto, .supportVectorMachine, .maximumEntropy, .naiveBayes].contains(algorithm)
  }

  /// The first option that needs every example in memory, if any.
  package var optionNeedingAllExamples: Message? {
    if !labelNames.isEmpty { return "\(setting: "labelNames")" }
    if !isLinear { return "\(setting: "algorithm", algorithm.rawValue)" }
    if binCount != nil { return "\(setting: "binCount")" }
    if isOrdered { return "\(setting: "isOrdered")" }
    return tuning == nil ? nil : "\(setting: "tuning")"
  }

  /// The usual recipe for a corpus, and the words of a sample of it.
  ///
  /// - Parameter share: How much of the corpus the sample is.
  func usualRecipe(sample: [String], share: Double) throws -> (recipe: TermRecipe, wordCount: Int) {
    let settings = features.wordSettings(for: sample[...])
    let texts = try TokenizedTexts(
      sample[...], rules: WordReader.Rules(settings, lemmatizer: lemmatizer), monitor: ProgressMonitor())
    let recipe = FeatureStore.usualRecipe(
      for: texts, count: sample.count, settings: settings, options: features, share: share)
    return (recipe, texts.wordCount)
  }

  func shortlist(around usual: TermRecipe, labelCount: Int, isMultiLabel: Bool) -> [LinearRecipe] {
    RecipeSpace(options: self, usualFeatures: usual, labelCount: labelCount, isMultiLabel: isMultiLabel)
      .shortlist
  }

  /// The best of `recipes`, with its calibration and its estimate.
  ///
  /// - Parameter scores: Gives each recipe's scores for the task's held-out examples.
  func choice(
    among recipes: [LinearRecipe], for task: ClassificationTask,
    scores: ([LinearRecipe]) throws -> [MutableBuffer<Float>]
  ) throws -> RecipeChoice {
    try Search(plan: task.plan, tuning: nil, shortlist: recipes, others: []).run { recipes, _ in
      try zip(recipes, task.plan.isEmpty ? [MutableBuffer(zeros: 0)] : scores(recipes)).map {
        recipe, scores in
        var recipe = recipe
        if task.isMultiLabel, recipe.scale == .margins { recipe.adjustment = .best(for: scores, task: task) }
        recipe.adjustment.add(to: scores.vector, task: task)
        return ClassifierTrial(
          validation: ValidationResult(scores: scores, scale: recipe.scale, task: task), detail: recipe)
      }
    }
  }

  /// The model of a chosen recipe, as yet with no summary of its texts.
  func classifier(
    _ choice: RecipeChoice, weights: LinearWeights, extractor: FeatureExtractor, fingerprint: String,
    textColumns: [String]
  ) throws -> TextClassifier {
    let recipe = choice.trial.detail
    let task = choice.trial.validation.task
    var weights = weights
    weights.bias.withVectorView { recipe.adjustment.add(to: $0, task: task) }
    let learned = LearnedScorer(
      scorer: weights.component(features: extractor), choice: choice, settings: recipe.applied(to: self),
      summary: recipe.summary)
    return try classifier(learned, of: task, fingerprint: fingerprint, summary: nil, textColumns: textColumns)
  }
}

extension Vocabulary {
  /// Throws unless there is a term besides the end marks.
  func checkHasTerms(file: String?) throws {
    guard count <= 2 else { return }
    throw GlossaError(
      "no term of the training texts is left to learn from",
      remedy: """
        Check the text column, and any \(setting: "minimumCount"), \(setting: "minimumWordLength") or \
        \(setting: "stopWords").
        """,
      file: file)
  }
}
