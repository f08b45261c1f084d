import Glossa
import GlossaCorpora
import GlossaEvaluation

/// One way of training, judged by its scores on a task's held-out examples.
struct ValidationResult {
  let task: ClassificationTask
  /// A row of scores for each of the task's `heldOutRows`.
  let scores: MutableBuffer<Float>
  /// What turns such scores into the best probabilities.
  let calibration: ScoreCalibration
  /// The mean log loss of those probabilities.
  let loss: Double

  /// - Parameter scale: what kind of scores they are, which decides the calibration where examples are few.
  init(scores: MutableBuffer<Float>, scale: ScoreScale, task: ClassificationTask) {
    self.task = task
    self.scores = scores
    let fitter = CalibrationFitter(scores: scores, task: task)
    (calibration, loss) =
      task.isMultiLabel ? fitter.fitSigmoids(scale: scale) : fitter.fitSoftmax(scale: scale)
  }

  /// The calibrated prediction for each held-out example.
  func predictions(threshold: Double? = nil) -> [Prediction] {
    let width = task.labels.count
    let blocks = Parallel.mapBlocks(of: scores.count / width, size: 512) { block in
      block.map { index in
        var row = Array(scores.elements[index * width..<(index + 1) * width])
        row.withVectorView { calibration.apply(to: $0) }
        return Prediction(
          distribution: row, labels: task.labels, labelThresholds: calibration.thresholds,
          threshold: threshold,
          knownFeatureCount: 0)
      }
    }
    return Array(blocks.joined())
  }

  func evaluation(threshold: Double? = nil) -> ClassifierEvaluation {
    var evaluation = ClassifierEvaluation(
      labels: task.labels, isMultiLabel: task.isMultiLabel, threshold: threshold)
    for (row, prediction) in zip(task.heldOutRows, predictions()) {
      evaluation.add(
        task.corpus[row], at: task.corpus.locations[row], predicted: prediction.labels,
        best: prediction.bestLabel,
        probability: prediction.probability)
    }
    return evaluation
  }
}

/// A classifier's trial, with whatever else trying its recipe found out.
struct ClassifierTrial<Detail>: Trial {
  let validation: ValidationResult
  let detail: Detail

  var loss: Double { validation.loss }

  func evaluation() -> ClassifierEvaluation { validation.evaluation() }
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
