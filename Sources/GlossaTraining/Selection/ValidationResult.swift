import Glossa
import GlossaCorpora
import GlossaEvaluation

/// One way of training, judged by its scores on a task's held-out examples.
struct ValidationResult {
  let task: ClassificationTask
  /// A row of scores for each of the task's `heldOutRows`.
  let scores: MatrixView
  let scale: ScoreScale
  /// What turns such scores into the best probabilities.
  let decision: DecisionRule

  /// The mean log loss of those probabilities.
  var loss: Double { decision.loss }

  /// - Parameter scale: what kind of scores they are, which decides the calibration where examples are few.
  init(scores: MutableBuffer<Float>, scale: ScoreScale, task: ClassificationTask) {
    self.task = task
    self.scores = MatrixView(scores, columnCount: task.labels.count)
    self.scale = scale
    decision = DecisionRule(
      scores: self.scores, at: Array(task.heldOutRows.indices), scale: scale, task: task)
  }

  /// The calibrated prediction for each held-out example.
  func predictions() -> [Prediction] {
    Parallel.mapBlocks(of: scores.rowCount, size: 512) { block in
      block.map { decision.prediction(from: scores[$0], task: task) }
    }
    .flatMap { $0 }
  }

  /// The log loss, summed over each of the plan's parts.
  func lossesByPart() -> [Double] {
    Parallel.map(task.plan.parts.count) { part in
      task.plan.parts[part].reduce(0) { sum, position in
        let shares = decision.prediction(from: scores[position], task: task).distribution
        let truth = task.targets[task.heldOutRows[position]]
        var loss = truth.reduce(0) { $0 - task.labelWeights[$1] * logf(shares[$1] + 1e-7) }
        for label in shares.indices where task.isMultiLabel && !truth.contains(label) {
          loss -= logf(1 - shares[label] + 1e-7)
        }
        return sum + Double(loss)
      }
    }
  }

  /// The evaluation of one of the plan's parts. Whatever moves a decision is fitted on the other parts.
  func evaluation(ofPart part: Int) -> ClassifierEvaluation {
    let others = task.plan.positions(besides: part)
    let decision = decision.refitted(to: scores, at: others, scale: scale, task: task)
    var evaluation = ClassifierEvaluation(
      labels: task.labels, isMultiLabel: task.isMultiLabel, threshold: task.threshold)
    let answers = task.plan.parts[part].map { position in
      let row = task.heldOutRows[position]
      return evaluation.add(
        task.corpus[row], at: task.corpus.locations[row],
        prediction: decision.prediction(from: scores[position], task: task), on: task.scale)
    }
    task.plan.widenIntervals(of: &evaluation, part: part, answers: answers)
    return evaluation
  }

  /// The evaluation of all the held-out examples, if there are any.
  func evaluation() -> ClassifierEvaluation? {
    task.plan.isEmpty ? nil : ClassifierEvaluation(merging: Parallel.map(task.plan.parts.count, evaluation))
  }
}

/// A classifier's trial, with whatever else trying its recipe found out.
struct ClassifierTrial<Detail>: Trial {
  let validation: ValidationResult
  let detail: Detail

  var loss: Double { validation.loss }

  func lossesByPart() -> [Double] { validation.lossesByPart() }

  func evaluation(ofPart part: Int) -> ClassifierEvaluation { validation.evaluation(ofPart: part) }
}

/// What a model's scores measure.
enum ScoreScale {
  /// Distances from a boundary, near 1 for a clear yes and -1 for a clear no.
  case margins
  /// Logarithms of probabilities, up to a constant.
  case logProbabilities

  /// The factor that makes such scores into fair log odds, before any evidence.
  var usualInverseTemperature: Double { self == .margins ? 3 : 1 }

  /// The score below which a label is plainly absent.
  var knee: Float { self == .margins ? -0.6 : -2 }
}
