import Glossa

/// An encoder's vector for every token of a corpus, computed once for all passes, folds and recipes.
struct TokenVectors {
  let reader: ContextReader
  let values: StoredArray<Float>
  /// For each component: its mean, and what gives it a variance of 1.
  let means: [Float]
  let scales: [Float]

  var width: Int { means.count }

  init(of sentences: [[String]], encoder: TextEncoder, monitor: ProgressMonitor) throws {
    reader = ContextReader(encoder: encoder, layers: Self.layers(of: encoder))
    let values = try reader.vectors(for: sentences, report: TextEncoder.reporter(monitor))
    let width = reader.width
    let count = Double(max(1, values.count / width))
    var (sums, squares) = ([Double](repeating: 0, count: width), [Double](repeating: 0, count: width))
    for start in stride(from: 0, to: values.count, by: width) {
      for (component, value) in values.buffer[start..<start + width].enumerated() {
        sums[component] += Double(value)
        squares[component] += Double(value * value)
      }
    }
    self.values = values
    means = sums.map { Float($0 / count) }
    scales = zip(sums, squares).map {
      Float(1 / (max(0, $1 / count - $0 * $0 / (count * count)) + 1e-8).squareRoot())
    }
  }

  /// The vectors of some runs of tokens, end to end.
  func rows(of runs: [Range<Int>]) -> StoredArray<Float> {
    StoredArray(runs.flatMap { values.buffer[$0.lowerBound * width..<$0.upperBound * width] })
  }

  /// The top layer is shaped by the encoder's own task, and a lower one says more about single words.
  private static func layers(of encoder: TextEncoder) -> [Int] {
    Set([encoder.layerCount / 2, encoder.layerCount]).sorted()
  }
}

/// A CRF's weights for its tokens' vectors: a dense matrix of components by states.
final class VectorWeights {
  private let vectors: TokenVectors
  private let stride: Int
  private let weights: MutableBuffer<Float>
  private let gradient: MutableBuffer<Float>
  private let squares: MutableBuffer<Float>
  /// The standardized vectors of the sentence that was scored last.
  private var inputs = MutableBuffer<Float>(zeros: 0)
  /// Random factors that leave components out. Each token reads from a random place in them.
  private let masks: [Float]
  private var generator: SeededGenerator

  private static let dropout = 0.2
  private static let maskCount = 4096

  init(_ vectors: TokenVectors, stride: Int, generator: SeededGenerator) {
    var generator = generator
    weights = MutableBuffer(zeros: vectors.width * stride)
    (gradient, squares) = (MutableBuffer(zeros: weights.count), MutableBuffer(zeros: weights.count))
    masks = (0..<Self.maskCount + vectors.width).map { _ in
      generator.uniform() < Self.dropout ? 0 : Float(1 / (1 - Self.dropout))
    }
    (self.vectors, self.stride, self.generator) = (vectors, stride, generator)
  }

  /// Adds to the lattice what the vectors of a sentence's tokens say.
  func addScores(of tokens: Range<Int>, to lattice: Lattice, dropping: Bool) {
    let width = vectors.width
    if inputs.count < tokens.count * width {
      inputs = MutableBuffer(uninitializedCount: tokens.count * width)
    }
    for (index, token) in tokens.enumerated() {
      let input = UnsafeMutableBufferPointer(start: inputs.start + index * width, count: width)
      Self.standardize(
        vectors.values.part(token * width..<(token + 1) * width).buffer, vectors.means, vectors.scales,
        into: input)
      if dropping {
        masks.withUnsafeBufferPointer { [start = generator.integer(below: Self.maskCount)] masks in
          for component in input.indices { input[component] *= masks[start &+ component] }
        }
      }
    }
    BLAS.multiply(
      .init(inputs.start, stride: width), .init(weights.start, stride: stride), into: lattice.scores(at: 0),
      rows: tokens.count, columns: stride, depth: width, keeping: 1)
  }

  private static func standardize(
    _ vector: UnsafeBufferPointer<Float>, _ means: UnsafePointer<Float>, _ scales: UnsafePointer<Float>,
    into output: UnsafeMutableBufferPointer<Float>
  ) {
    for component in output.indices {
      output[component] = (vector[component] - means[component]) * scales[component]
    }
  }

  /// Adds the gradient of the sentence that was scored last, given the gradient by its scores.
  func addGradient(_ byScores: UnsafePointer<Float>, length: Int) {
    BLAS.multiply(
      .init(inputs.start, stride: vectors.width, transposed: true), .init(byScores, stride: stride),
      into: gradient.start, rows: vectors.width, columns: stride, depth: length, keeping: 1)
  }

  /// Takes a step against the gradient, and starts a new batch.
  func descend(rate: Float) {
    let (weights, gradient, squares) = (weights.elements, gradient.elements, squares.elements)
    for index in weights.indices {
      squares[index] += gradient[index] * gradient[index]
      weights[index] -= rate * adaptiveShare(squares[index]) * gradient[index]
      gradient[index] = 0
    }
  }

  /// The weights times `factor`, for vectors as the encoder gives them.
  func scorer(times factor: Float) -> ContextScorer {
    var scaled = [Float](repeating: 0, count: weights.count + stride)
    for component in 0..<vectors.width {
      for state in 0..<stride {
        let weight = factor * weights[component * stride + state] * vectors.scales[component]
        scaled[component * stride + state] = weight
        scaled[weights.count + state] -= weight * vectors.means[component]
      }
    }
    return ContextScorer(reader: vectors.reader, weights: StoredArray(scaled))
  }
}
