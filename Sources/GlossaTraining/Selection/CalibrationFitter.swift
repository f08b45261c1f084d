import Glossa

/// Held-out scores with their true labels, to which a calibration is fitted by Newton's method.
///
/// As in Platt's method (1999), targets are smoothed by about one example's worth; with a weak prior on the
/// parameters, that keeps a few perfectly separated examples from giving certainty.
struct CalibrationFitter {
  private let scores: MatrixView
  private let targets: [[Int]]
  private let labelWeights: [Float]
  private var width: Int { labelWeights.count }

  init(scores: MatrixView, targets: [[Int]], labelWeights: [Float]) {
    self.scores = scores
    self.targets = targets
    self.labelWeights = labelWeights
  }

  /// Fits ln(inverseTemperature), and for margins the growth too.
  func fitSoftmax(scale: ScoreScale) -> (ScoreCalibration, loss: Double) {
    let smoothing = 1 / Float(targets.count + 2)
    let start = SIMD2(log(scale.usualInverseTemperature), 0)
    let (best, loss) = minimize(from: start, over: targets.count) { parameters, rows, sums in
      let memory = MutableBuffer<Float>(uninitializedCount: width)
      let probabilities = memory.vector
      for index in rows {
        guard let label = targets[index].first else { continue }
        let row = scores[index]
        let height = scale == .margins ? Double(ScoreCalibration.height(of: row)) : 0
        let inverseTemperature = Float(exp(parameters.x + parameters.y * height))
        probabilities.assign(row)
        let normalizer = softmax(probabilities, temperature: 1 / inverseTemperature)
        // Scores are measured from the true label's, so that large ones lose no precision.
        var (mean, square, plain) = (Float.zero, Float.zero, Float.zero)
        for column in row.indices {
          let lead = row[column] - row[label]
          mean += probabilities[column] * lead
          square += probabilities[column] * lead * lead
          plain += lead
        }
        let target = smoothing * plain / Float(width)
        let weight = labelWeights[label]
        sums.add(
          loss: weight * (normalizer - inverseTemperature * row[label]),
          slope: weight * inverseTemperature * (mean - target),
          curvature: weight * inverseTemperature * inverseTemperature * max(0, square - mean * mean),
          along: SIMD2(1, height))
      }
    }
    return (.softmax(sharpness: Float(exp(best.x)), growth: Float(best.y)), loss)
  }

  /// Fits one curve for all labels, which keeps their order, and then each label's threshold.
  func fitSigmoids(scale: ScoreScale) -> (ScoreCalibration, loss: Double) {
    let tallies = tallyByScore()
    func fit(steepening: Double) -> (curve: ScoreCalibration.Curve, loss: Double) {
      let shape = ScoreCalibration.Curve(
        slope: 1, intercept: 0, knee: scale.knee, steepening: Float(steepening))
      let start = SIMD2(
        log(scale.usualInverseTemperature), scale.usualInverseTemperature * Double(scale.knee))
      let (best, loss) = minimize(from: start, over: tallies.count) { parameters, part, sums in
        let (slope, intercept) = (Float(exp(parameters.x)), Float(parameters.y))
        for (score, trueCount, count) in tallies[part] {
          let rise = slope * shape.bent(score)
          let probability = sigmoid(rise + intercept)
          sums.add(
            loss: count * softplus(rise + intercept) - trueCount * (rise + intercept),
            slope: count * probability - trueCount, curvature: count * probability * (1 - probability),
            along: SIMD2(Double(rise), 1))
        }
      }
      var curve = shape
      curve.slope = Float(exp(best.x))
      curve.intercept = Float(best.y)
      return (curve, loss)
    }
    let isBent = targets.count >= 100
    let (curve, loss) = fit(
      steepening: isBent ? GlossaTraining.scale(minimizing: { fit(steepening: $0).loss }, in: 0.5...10) : 1)
    let thresholds = LabelThresholds(targets: targets, labelCount: width) {
      scores[$0].map(curve.probability)
    }
    return (.independent(curve: curve, thresholds: thresholds.values), loss)
  }

  /// Groups the scores that agree in their first 16 bits, which is to within half a percent.
  private func tallyByScore() -> [(score: Float, trueCount: Float, count: Float)] {
    var counts = [SIMD2<UInt32>](repeating: .zero, count: 1 << 16)
    for index in targets.indices {
      let row = scores[index]
      for score in row { counts[Int(score.bitPattern >> 16)].y &+= 1 }
      for label in targets[index] { counts[Int(row[label].bitPattern >> 16)].x &+= 1 }
    }
    return counts.indices.filter { counts[$0].y > 0 }.map {
      (Float(bitPattern: UInt32($0) << 16 | 0x8000), Float(counts[$0].x), Float(counts[$0].y))
    }
  }

  /// The loss over some examples, with its gradient and curvature in two parameters.
  private struct Sums {
    var loss = 0.0
    var gradient = SIMD2<Double>.zero
    /// The entries xx, xy and yy.
    var curvature = SIMD3<Double>.zero

    mutating func add(loss: Float, slope: Float, curvature: Float, along direction: SIMD2<Double>) {
      self.loss += Double(loss)
      gradient += Double(slope) * direction
      let left = SIMD3<Double>(direction.x, direction.x, direction.y)
      let right = SIMD3<Double>(direction.x, direction.y, direction.y)
      self.curvature += Double(curvature) * (left * right)
    }
  }

  private func minimize(
    from start: SIMD2<Double>, over count: Int, summing: (SIMD2<Double>, Range<Int>, inout Sums) -> Void
  ) -> (parameters: SIMD2<Double>, meanLoss: Double) {
    let prior = SIMD2<Double>(0.5, 4)
    var parameters = start
    var loss = 0.0
    var reach = 1.0
    var lastStep = SIMD2<Double>.zero
    for _ in 0..<30 {
      let parts = Parallel.mapBlocks(of: count, size: max(256, 32_768 / width)) { rows in
        var sums = Sums()
        summing(parameters, rows, &sums)
        return sums
      }
      loss = parts.reduce(0) { $0 + $1.loss }
      var gradient: SIMD2<Double> = prior * (parameters - start)
      var curvature = SIMD3<Double>(prior.x, 0, prior.y)
      for part in parts {
        gradient += part.gradient
        curvature += part.curvature
      }
      let determinant: Double = curvature.x * curvature.z - curvature.y * curvature.y
      let x: Double = curvature.y * gradient.y - curvature.z * gradient.x
      let y: Double = curvature.y * gradient.x - curvature.x * gradient.y
      let step = SIMD2<Double>(x, y) / determinant
      let size = max(step.x.magnitude, step.y.magnitude)
      guard size.isFinite, size > 0.01 else { break }
      // Steps are bounded, and the bound halves whenever one overshoots.
      if (step * lastStep).sum() < 0 { reach /= 2 }
      lastStep = step * min(1, reach / size)
      parameters += lastStep
    }
    return (parameters, loss.isFinite ? loss / Double(max(1, targets.count)) : .infinity)
  }
}
