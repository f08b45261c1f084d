import Glossa

/// What is added to each label's score, so that the probabilities give each label its due share.
///
/// A model that fits all its training texts hardly feels their class weights, and one temperature cannot shift
/// labels against each other. So under class weights the offsets are one multiple of the weights' logarithms,
/// as in logit adjustment (Menon et al., 2021). Ordered labels are few, and each has an offset of its own.
struct LabelOffsets {
  /// The offsets are a sum of multiples of these.
  private let directions: [[Float]]
  private let labelWeights: [Float]
  private(set) var values: [Float]

  init(for task: ClassificationTask) {
    let labels = task.labels.indices
    labelWeights = task.labelWeights
    values = labels.map { _ in 0 }
    let logarithms = task.labelWeights.map(logf)
    let mean = logarithms.reduce(0, +) / Float(labels.count)
    let spread = (logarithms.max() ?? 0) - (logarithms.min() ?? 0)
    if task.scale != nil {
      directions = labels.map { label in labels.map { $0 == label ? 1 : 0 } }
    } else {
      directions = task.isMultiLabel || spread < 1e-3 ? [] : [logarithms.map { ($0 - mean) / spread }]
    }
  }

  var areNeeded: Bool { !directions.isEmpty }

  /// Takes a Newton step on the weighted log loss along each direction in turn, and adds it to `scores` too.
  ///
  /// - Returns: The largest step, in log odds.
  mutating func improve(_ scores: MatrixView, targets: [[Int]], under calibration: ScoreCalibration) -> Float
  {
    guard case .softmax(let sharpness, _) = calibration else { return 0 }
    var largest: Float = 0
    var shares = values
    for direction in directions {
      var slope: Float = 0
      // A little more curvature keeps a label with few examples from running off.
      var curvature: Float = 0.5
      for (row, truth) in targets.enumerated() {
        guard let label = truth.first else { continue }
        shares.withVectorView {
          $0.assign(scores[row])
          calibration.apply(to: $0)
        }
        var mean: Float = 0
        var square: Float = 0
        for (share, amount) in zip(shares, direction) {
          mean += share * amount
          square += share * amount * amount
        }
        slope += labelWeights[label] * (mean - direction[label])
        curvature += labelWeights[label] * (square - mean * mean)
      }
      let step = min(1.5, max(-1.5, -slope / curvature))
      largest = max(largest, step.magnitude)
      for (label, amount) in direction.enumerated() where amount != 0 {
        values[label] += amount * step / sharpness
        for row in targets.indices { scores[row][label] += amount * step / sharpness }
      }
    }
    return largest
  }
}
