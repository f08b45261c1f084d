import Glossa

/// A CRF's weights for its tokens' vectors: a dense matrix of components by states.
final class VectorWeights {
  private let vectors: TokenVectors
  private let weights: MatrixView
  private let gradient: MatrixView
  private let squares: MatrixView
  private var memory = ScratchBuffer()
  /// The standardized vectors of the sentence that was scored last.
  private var inputs = MatrixView(rowCount: 0, columnCount: 0)
  private let masks: DropoutMasks
  private var generator: SeededGenerator

  init(_ vectors: TokenVectors, stride: Int, generator: SeededGenerator) {
    var generator = generator
    weights = MatrixView(rowCount: vectors.width, columnCount: stride)
    gradient = MatrixView(rowCount: vectors.width, columnCount: stride)
    squares = MatrixView(rowCount: vectors.width, columnCount: stride)
    masks = DropoutMasks(rate: 0.2, width: vectors.width, generator: &generator)
    self.vectors = vectors
    self.generator = generator
  }

  /// Adds to the lattice what the vectors of a sentence's tokens say.
  func addScores(of tokens: Range<Int>, to lattice: Lattice, dropping: Bool) {
    inputs = memory.matrix(rowCount: tokens.count, columnCount: vectors.width)
    for (index, token) in tokens.enumerated() {
      let input = inputs[index]
      vectors.standardize(token, into: input)
      if dropping { input.multiply(by: masks[masks.draw(using: &generator)]) }
    }
    BLAS.multiply(inputs, weights, into: lattice.scores, beta: 1)
  }

  /// Adds the gradient of the sentence that was scored last, given the gradient by its scores.
  func addGradient(_ byScores: MatrixView) {
    BLAS.multiply(inputs.transposed, byScores, into: gradient, beta: 1)
  }

  /// Takes a step against the gradient, and starts a new batch.
  func descend(rate: Float) {
    let weights = weights.elements
    let gradient = gradient.elements
    let squares = squares.elements
    for index in weights.indices {
      squares[index] += gradient[index] * gradient[index]
      weights[index] -= rate * adaptiveShare(squares[index]) * gradient[index]
      gradient[index] = 0
    }
  }

  /// The weights times `factor`, for vectors as the encoder gives them.
  func scorer(times factor: Float) -> ContextScorer {
    let scaled = MatrixView(rowCount: vectors.width + 1, columnCount: weights.columnCount)
    let biases = scaled[vectors.width]
    for component in 0..<vectors.width {
      for state in biases.indices {
        let weight = factor * weights[component][state] * vectors.scales[component]
        scaled[component][state] = weight
        biases[state] -= weight * vectors.means[component]
      }
    }
    return ContextScorer(reader: vectors.reader, weights: scaled.stored)
  }
}
