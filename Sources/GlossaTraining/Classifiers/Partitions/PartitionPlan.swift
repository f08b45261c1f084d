import Glossa

/// What every step of training over partitions must agree on.
struct PartitionPlan: Codable {
  /// What the partitions' surveys found. One partition's own survey has the same form.
  struct Survey: Codable {
    var census = LabelCensus()
    var fingerprint = ""
    var missingTextCount = 0
    var missingLabelCount = 0
    /// The partition whose texts stand for all, in choosing the terms and in the summary for drift.
    var sampled = 0
    var terms = TermSettings()
    var minimumCount = 1
  }

  var settings: ClassifierTrainer.Settings
  var partitionCount: Int
  var survey = Survey()

  /// A trainer with the options that shape features and weights.
  var trainer: ClassifierTrainer {
    var trainer = ClassifierTrainer(algorithm: settings.algorithm, seed: settings.seed)
    trainer.features = settings.features
    trainer.cost = settings.cost
    trainer.contrast = settings.contrast
    trainer.classWeights = settings.classWeights
    return trainer
  }

  var census: LabelCensus { survey.census }

  var rules: WordReader.Rules { WordReader.Rules(survey.terms) }

  var recipes: [LinearRecipe] {
    let terms = TermRecipe.Terms(
      settings: survey.terms, minimumCount: survey.minimumCount,
      vocabularySize: settings.features.vocabularySize)
    let usual = TermRecipe(terms: terms, weighting: .tfidf, normalizes: settings.features.normalizes)
    return trainer.shortlist(
      around: usual, labelCount: census.counts.count, isMultiLabel: census.isMultiLabel)
  }

  /// Nesterov's (1 - √q) / (1 + √q), where the problem's condition 1 / q is about the number of partitions.
  var momentum: Float {
    let root = Float(partitionCount).squareRoot()
    return min(0.8, (root - 1) / (root + 1))
  }

  var strips: [Range<Int>] { SupportVectorSolver(cost: 1).strips(columnCount: census.columnCount) }

  func solver(for recipe: LinearRecipe) -> SupportVectorSolver {
    guard case .supportVectors(let cost, let contrast) = recipe.method else {
      return SupportVectorSolver(cost: 1)
    }
    return SupportVectorSolver(cost: Float(cost), contrast: Float(contrast), seed: settings.seed)
  }

  func problem(_ matrix: SparseMatrix, targets: [[Int]]) throws -> LinearProblem {
    let labels = census.labels
    let weights = try (settings.classWeights ?? ClassWeights([:])).values(
      for: labels, counts: labels.map { census.counts[$0] ?? 0 })
    return LinearProblem(
      matrix: matrix, targets: targets, labelWeights: weights, isMultiLabel: census.isMultiLabel)
  }
}

extension PartitionPlan: StoredComponent {
  private static let kind = "partition_plan"

  init(component: ModelComponent) throws { self = try component.settings(ofKind: Self.kind) }

  var component: ModelComponent { ModelComponent(kind: Self.kind, settings: self) }
}
