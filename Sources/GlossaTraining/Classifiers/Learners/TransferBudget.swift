import Glossa

/// Fits a transfer classifier into its trainer's `maximumSize`, if it has one: the encoder first, and then as many
/// terms as there is room for.
struct TransferBudget {
  private static let fewestTerms = 100
  /// About what a term takes beside its weights.
  private static let termOverhead = 26

  /// The encoder as the model will hold it, if there is a limit.
  private(set) var fitted: FittedEncoder?
  /// The trainer, with that encoder.
  private(set) var options: ClassifierTrainer
  /// What fine-tuning will add to the file.
  private var reserve = 0
  private var warnings: [Message] = []

  /// - Parameter tuning: How the encoder will be fine-tuned, if it will be.
  init(_ trainer: ClassifierTrainer, task: ClassificationTask, tuning: FineTuningOptions? = nil) throws {
    options = trainer
    guard let limit = trainer.maximumSize, let encoder = trainer.encoder else { return }
    // The weights of the encoder's vector take 16 bits. Fine-tuning doubles their number, and their bits.
    let head = encoder.dimension * (2 * task.labels.count + 4)
    let growth = tuning == nil ? 0 : 6 * encoder.dimension * task.labels.count
    let words = task.labels + trainer.features.stopWords
    let header = 10_000 + words.reduce(0) { $0 + 3 * $1.utf8.count + 48 }
    let fixed = header + head + growth + (trainer.lemmatizer?.component.fileByteCount ?? 0)
    let termSize = LinearWeights.Collector.denseRowSize(columnCount: task.labels.count) + Self.termOverhead

    let texts = task.texts[..<task.trainingCount].map((trainer.features.markup ?? .html).removed)
    let fitted = try EncoderBudget(limit: limit, leastRest: fixed + Self.fewestTerms * termSize)
      .fit(encoder, to: texts, tuning: tuning)
    self.fitted = fitted
    reserve = fitted.tunedByteCount + growth
    // Setting the encoder forgets the vectors that it has given.
    if !fitted.notes.isEmpty {
      options.encoder = fitted.frozen
      if let cache = trainer.embeddings?.diskCache { options.keepVectors(in: cache) }
    }
    // A pruned vocabulary may no longer show which language it was made for.
    if let warning = encoder.coverageWarning(for: texts), fitted.frozen.coverageWarning(for: texts) == nil {
      warnings = [Message(text: warning)]
    }
    let room = limit - fixed - fitted.byteCount
    let bound = trainer.features.vocabularySize ?? FeatureStore.usualBound
    let termCount = min(bound, room / termSize)
    // With very many labels the weights are sparse, and all the terms take less room than that.
    let sparseSize = LinearFit.usualBudget(featureCount: termCount, columnCount: task.labels.count)
    if (room - sparseSize) / Self.termOverhead < bound { options.features.vocabularySize = termCount }
  }

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    var learned = try VocabularyShrinkingLearner(
      options: options, reserve: reserve, learner: TransferLearner.init
    )
    .learn(task, monitor: monitor)
    learned.notes += fitted?.notes ?? []
    learned.warnings += (fitted?.warnings ?? []) + warnings
    return learned
  }
}

/// The learner of the `transfer` algorithm.
struct BudgetedTransferLearner: ClassifierLearner {
  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    try TransferBudget(options, task: task).learn(task, monitor: monitor)
  }
}
