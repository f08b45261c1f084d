/// Turns scores into probabilities in place: p[i] ∝ exp(scores[i] / temperature).
///
/// Scores that are not finite give the uniform distribution, so no NaN ever leaves a model.
/// - Returns: the logarithm of Σ exp(scores[i] / temperature).
@discardableResult
package func softmax(_ scores: UnsafeMutableBufferPointer<Float>, temperature: Float = 1) -> Float {
  var highest = -Float.infinity
  for score in scores where score > highest { highest = score }
  let sharpness = 1 / temperature
  var total: Float = 0
  for index in scores.indices {
    scores[index] = expf((scores[index] - highest) * sharpness)
    total += scores[index]
  }
  guard total.isFinite, total > 0 else {
    scores.update(repeating: 1 / Float(scores.count))
    return 0
  }
  for index in scores.indices { scores[index] /= total }
  return highest * sharpness + logf(total)
}

/// 1 / (1 + exp(-score)), and one half for a NaN.
package func sigmoid(_ score: Float) -> Float { score.isNaN ? 0.5 : 1 / (1 + expf(-score)) }
