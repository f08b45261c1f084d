import Glossa

/// What the top layers of an encoder are tuned for: to give runs of pieces their labels.
struct FineTuningProblem {
  /// A text or a sentence, or as much of one as the network reads at once.
  struct Example {
    /// The number of the text or sentence that it comes from.
    let source: Int
    /// The pieces, with the special tokens around them.
    let pieces: [UInt32]
    /// The runs of `pieces` that are labelled: the whole of a text, or each word of a sentence.
    let runs: [Range<Int>]
    /// Each run's labels.
    let targets: [[Int]]
  }

  let network: Transformer
  let examples: [Example]
  /// The dense layer that scores a run's vector, before training.
  let head: DenseLayer
  /// Whether a run's vector is scaled to length 1.
  let scalesToUnitLength: Bool
  let loss: CrossEntropy
}

/// −log P(true labels), where P is the softmax of the scores, or each score's sigmoid if labels can be several.
struct CrossEntropy {
  var isMultiLabel = false
  /// How much an example of each label counts.
  var labelWeights: [Float]
  /// The head start that each label gets where it is wrong (Gimpel and Smith, 2010).
  var costs: [Float]?

  /// Returns the loss of one row of scores, and writes its derivatives times `factor`.
  func value(of scores: VectorView, targets: [Int], errors: VectorView, times factor: Float) -> Float {
    var loss: Float = 0
    if isMultiLabel {
      for label in scores.indices {
        let isTrue = targets.contains(label)
        let against = isTrue ? -scores[label] : scores[label]
        let weight = isTrue ? labelWeights[label] : 1
        errors[label] = (isTrue ? -weight : weight) * factor * sigmoid(against)
        loss += weight * softplus(against)
      }
    } else {
      let truth = targets[0]
      for label in scores.indices {
        errors[label] = scores[label] + (label == truth ? 0 : costs?[label] ?? 0)
      }
      loss = labelWeights[truth] * (softmax(errors) - scores[truth])
      errors[truth] -= 1
      errors.scale(by: labelWeights[truth] * factor)
    }
    // Errors too small to matter would become subnormal numbers, which are slow.
    for label in errors.indices where errors[label].magnitude < 1e-12 { errors[label] = 0 }
    return loss
  }
}
