/// Turns scores into probabilities in place: p[i] ∝ exp(scores[i] / temperature).
///
/// Scores that are not finite give the uniform distribution, so no NaN ever leaves a model.
/// - Returns: the logarithm of Σ exp(scores[i] / temperature).
@discardableResult
package func softmax(_ scores: VectorView, temperature: Float = 1) -> Float {
  var highest = -Float.infinity
  for score in scores where score > highest { highest = score }
  let inverseTemperature = 1 / temperature
  var total: Float = 0
  for index in scores.indices {
    scores[index] = expf((scores[index] - highest) * inverseTemperature)
    total += scores[index]
  }
  guard total.isFinite, total > 0 else {
    scores.fill(with: 1 / Float(scores.count))
    return 0
  }
  for index in scores.indices { scores[index] /= total }
  return highest * inverseTemperature + logf(total)
}

/// 1 / (1 + exp(-score)), and one half for a NaN.
package func sigmoid(_ score: Float) -> Float { score.isNaN ? 0.5 : 1 / (1 + expf(-score)) }

/// ln(1 + exp(x)), without overflow.
@inlinable
package func softplus(_ x: Float) -> Float { max(x, 0) + log1pf(expf(-x.magnitude)) }
