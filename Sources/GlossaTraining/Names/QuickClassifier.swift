import Glossa

/// A linear classifier of an encoder's vectors, which is quick enough to fit again after every few labels.
///
/// It is logistic regression on the examples and the labels' names, mixed with the cosines to ``Prototypes``.
/// Regression hardly ever gives a label that has only its name, so it takes over as the rarer labels get examples.
package struct QuickClassifier: Sendable {
  /// What turns cosines to prototypes into fair log odds, as measured on six corpora.
  private static let inverseTemperature: Float = 20

  /// A row for each label.
  let weights: MatrixView
  let bias: [Float]
  package let isMultiLabel: Bool

  /// - Parameters:
  ///   - examples: A vector of length 1 for each example. There may be none.
  ///   - labels: Each example's labels, numbered from 0.
  ///   - labelCount: How many labels there are.
  ///   - names: The vector of each label's name.
  ///   - unlabeled: The vectors of other texts, which show where the texts lie that each name stands for.
  ///   - isMultiLabel: Whether a text may have several labels.
  package init(
    examples: MatrixView, labels: [[Int]], labelCount: Int, names: MatrixView? = nil,
    unlabeled: MatrixView? = nil,
    isMultiLabel: Bool = false
  ) {
    self.isMultiLabel = isMultiLabel
    let prototypes = names.map {
      Prototypes(names: $0, examples: examples, labels: labels, unlabeled: unlabeled)
    }
    // A cosine ranks the labels, but does not say how many a text has. There, prototypes only stand in for the names.
    let extras = (isMultiLabel ? prototypes?.vectors : names) ?? examples.rows(0..<0)
    let regression = VectorRegression(
      examples.appending(extras), targets: labels + (0..<extras.rowCount).map { [$0] },
      labelCount: labelCount,
      isMultiLabel: isMultiLabel)
    weights = regression.weights
    guard let prototypes, !isMultiLabel else {
      bias = regression.bias
      return
    }
    let share = prototypes.worth / (prototypes.worth + Float(prototypes.rareExampleCount))
    for label in 0..<labelCount {
      weights[label].scale(by: 1 - share)
      weights[label].add(prototypes.vectors[label], times: share * Self.inverseTemperature)
    }
    bias = regression.bias.map { $0 * (1 - share) }
  }

  package var labelCount: Int { bias.count }

  /// A row for each vector, with a column for each label.
  package func probabilities(of vectors: MatrixView) -> MatrixView {
    let scores = scores(of: vectors)
    Parallel.forEachBlock(of: scores.rowCount, size: 1024) { block in
      for row in block.map({ scores[$0] }) {
        if !isMultiLabel { softmax(row) }
        for label in row.indices where isMultiLabel { row[label] = sigmoid(row[label]) }
      }
    }
    return scores
  }

  /// The same as log odds.
  func scores(of vectors: MatrixView) -> MatrixView {
    let scores = MatrixView(rowCount: vectors.rowCount, columnCount: labelCount)
    Parallel.forEachBlock(of: vectors.rowCount, size: 1024) { block in
      for row in block { scores[row].assign(bias) }
      BLAS.multiply(vectors.rows(block), weights.transposed, into: scores.rows(block), beta: 1)
    }
    return scores
  }
}
