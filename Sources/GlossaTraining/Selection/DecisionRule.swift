import Glossa

/// The way from a model's scores to its prediction, fitted on held-out examples.
struct DecisionRule {
  /// What is added to each label's score, if anything. The final model takes these into its biases.
  private(set) var offsets: [Float]?
  private(set) var calibration: ScoreCalibration
  /// The mean log loss on the examples that it was fitted on.
  private(set) var loss: Double

  /// - Parameters:
  ///   - scores: A row for each of the task's `heldOutRows`.
  ///   - positions: The rows to fit on.
  init(scores: MatrixView, at positions: [Int], scale: ScoreScale, task: ClassificationTask) {
    let targets = positions.map { task.targets[task.heldOutRows[$0]] }
    var shifts = LabelOffsets(for: task)
    let rows = MatrixView(rowCount: positions.count, columnCount: scores.columnCount)
    for (row, position) in positions.enumerated() { rows[row].assign(scores[position]) }
    let fitter = CalibrationFitter(scores: rows, targets: targets, labelWeights: task.labelWeights)
    // Sums of margins have no height that would tell a clear case from a close one.
    let scale = task.scale == nil ? scale : .logProbabilities
    (calibration, loss) =
      task.isMultiLabel ? fitter.fitSigmoids(scale: scale) : fitter.fitSoftmax(scale: scale)
    guard shifts.areNeeded, !positions.isEmpty else { return }
    for _ in 0..<12 {
      let move = shifts.improve(rows, targets: targets, under: calibration)
      (calibration, loss) = fitter.fitSoftmax(scale: scale)
      if move < 0.02 { break }
    }
    offsets = shifts.values
  }

  /// This rule with its offsets or its labels' thresholds fitted on some rows alone. A temperature changes no
  /// label, so a rule that has only that stays as it is.
  func refitted(to scores: MatrixView, at positions: [Int], scale: ScoreScale, task: ClassificationTask)
    -> DecisionRule
  {
    if offsets != nil { return DecisionRule(scores: scores, at: positions, scale: scale, task: task) }
    guard case .independent(let curve, _) = calibration else { return self }
    let thresholds = LabelThresholds(
      targets: positions.map { task.targets[task.heldOutRows[$0]] }, labelCount: task.labels.count
    ) { scores[positions[$0]].map(curve.probability) }
    var rule = self
    rule.calibration = .independent(curve: curve, thresholds: thresholds.values)
    return rule
  }

  func prediction(from scores: VectorView, task: ClassificationTask) -> Prediction {
    var row = offsets.map { zip(scores, $0).map(+) } ?? Array(scores)
    row.withVectorView { calibration.apply(to: $0) }
    return Prediction(
      distribution: row, labels: task.labels, labelThresholds: calibration.thresholds,
      threshold: task.threshold,
      knownFeatureCount: 0, scale: task.scale)
  }
}
