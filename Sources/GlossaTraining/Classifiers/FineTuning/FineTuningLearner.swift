import Glossa
import GlossaEvaluation

/// Adds the scores of an encoder's tuned top layers to those of a transfer model, if that helps.
///
/// The two learn apart, since terms that fit the training texts perfectly would leave the layers nothing to learn.
struct FineTuningLearner: ClassifierLearner {
  /// A checkpoint, and how much its scores count where the frozen model's log odds count 1.
  private struct Mixture {
    let checkpoint: Int
    let weight: Double
  }

  private static let weights = [0.25, 0.5, 1, 2, 4]

  let frozen: ClassifierTrainer
  let encoder: TunableEncoder
  let options: FineTuningOptions
  let time: TimeBudget
  let warnings: [Message]

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let budget = try TransferBudget(frozen, task: task, tuning: task.splits.isEmpty ? nil : options)
    let encoder = budget.fitted?.tunable ?? encoder
    let recipe = FineTuningRecipe(
      for: .texts, exampleCount: task.splits.first?.training.count ?? 0, network: encoder.network,
      options: options)
    // The frozen model holds each vector, and a sparse copy of twice its size for each split.
    let memory = try MemoryBudget(
      network: encoder.network, tunedLayers: recipe.tunedLayers,
      vectorCount: Double(task.texts.count) * Double(1 + 2 * max(1, task.splits.count)))
    var learned = try budget.learn(task, monitor: monitor)
    learned.warnings += warnings
    learned.fineTuning = (options, nil)
    guard let split = task.splits.first else {
      learned.warnings.append(FineTuningSession.tooFewExamples)
      return learned
    }

    let markup = try learned.scorer.child(named: "sparse").child("features", as: FeatureExtractor.self)
      .rules.settings.markup
    // The head starts from the top layer's vectors, which the frozen model lacks if it stops below that.
    var reader = budget.options
    if encoder.replacedCount > 0 { reader.encoder = encoder.replacingTop(by: []) }
    let vectors = try reader.embeddings?.vectors(of: task.texts, markup: markup, monitor: monitor) ?? []
    var session = FineTuningSession(
      task.fineTuningProblem(for: encoder, markup: markup, vectors: vectors), recipe: recipe,
      trainingSources: split.training + [ClassificationTask.nameSource], memory: memory, time: time,
      seed: task.seed, monitor: monitor)
    let heldOutShare = Double(split.heldOut.count) / Double(task.texts.count)
    let checkpoints = try session.checkpoints(reserving: 2 * heldOutShare * time.elapsed)
    let scores = try checkpoints.map {
      try $0.weights.scores(
        of: split.heldOut.map { task.texts[$0] }, markup: markup, in: encoder, monitor: monitor)
    }
    let choice = try choose(among: scores, beside: learned.validation)
    if let mixture = choice.recipe {
      let checkpoint = checkpoints[mixture.checkpoint]
      let factor = Float(mixture.weight) / learned.validation.inverseTemperature
      learned.scorer = try session.completed(checkpoint).added(to: learned.scorer, times: factor, in: encoder)
      learned.validation = choice.trial.validation
      learned.estimate = choice.estimate
      learned.fineTuning = (options, session.choice(of: checkpoint, weight: mixture.weight))
    } else if !checkpoints.isEmpty {
      learned.notes.append(FineTuningSession.noGain)
    }
    learned.warnings += session.warnings
    if choice.recipe == nil { learned.warnings += budget.fitted?.untunedWarnings ?? [] }
    return learned
  }

  /// The mixture with the least loss on the first split, of those whose headline figure is no worse than the
  /// frozen model's. The frozen model itself is the recipe nil.
  private func choose(among tunedScores: [MatrixView], beside frozen: ValidationResult) throws
    -> Search<Mixture?>.Choice<ClassifierTrial<Void>>
  {
    var task = frozen.task
    task.plan.keepFirstSplit()
    let mixtures: [Mixture?] =
      [nil]
      + tunedScores.indices.flatMap { index in Self.weights.map { Mixture(checkpoint: index, weight: $0) } }
    let trials = mixtures.map { mixture in
      let scores = MutableBuffer(frozen.scores.rows(task.heldOutRows.indices).elements)
      if let mixture {
        scores.vector.add(
          tunedScores[mixture.checkpoint].elements, times: Float(mixture.weight) / frozen.inverseTemperature)
      }
      return ClassifierTrial(
        validation: ValidationResult(scores: scores, scale: frozen.scale, task: task), detail: ())
    }
    let search = Search(plan: task.plan, tuning: nil, shortlist: mixtures, others: [])
    let estimate = try search.run { _, _ in trials }.estimate
    let figures = try trials.map { trial in
      try trial.validation.evaluation().map { try Tuning().score(of: $0, loss: 0) }
    }
    let best = trials.indices.sorted { trials[$0].loss < trials[$1].loss }.first { index in
      figures[index].map { figures[0]?.beats($0) != true } ?? false
    }
    return .init(recipe: mixtures[best ?? 0], trial: trials[best ?? 0], estimate: estimate)
  }
}

extension ValidationResult {
  /// About what turns the scores into log odds.
  fileprivate var inverseTemperature: Float {
    switch decision.calibration {
    case .softmax(let inverseTemperature, _): inverseTemperature
    case .independent(let curve, _): curve.slope
    }
  }
}
