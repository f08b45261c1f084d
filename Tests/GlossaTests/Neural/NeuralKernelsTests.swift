import CKernels
import Testing

@testable import Glossa

/// Every vector width against plain arithmetic, at sizes that leave a rest after whole vectors and tiles.
@Suite struct NeuralKernelsTests {
  private func random(_ count: Int, stream: Int) -> [Float] {
    var generator = SeededGenerator(seed: 7, stream: stream)
    return (0..<count).map { _ in Float(generator.normal()) }
  }

  @Test(arguments: [(1, 1, 1), (5, 7, 17), (14, 9, 32), (20, 33, 45), (25, 4, 70)])
  func denseLayersMultiply(rows: Int, inputs: Int, outputs: Int) {
    let (x, bias) = (random(rows * inputs, stream: 0), random(outputs, stream: 1))
    let weights = random(inputs * outputs, stream: 2)
    let columns = transposed(weights, columnCount: outputs).map(Double.init).rows(of: inputs)
    let expected = x.map(Double.init).rows(of: inputs).flatMap { row in
      zip(columns, bias).map { ReferenceBert.dot(row, $0) + Double($1) }
    }
    for kernels in NeuralKernels.all {
      let y = MatrixView([Float](repeating: .nan, count: rows * outputs), columnCount: outputs)
      var scratch = ScratchBuffer()
      DenseLayer(weights: weights, bias: bias).apply(
        to: MatrixView(x, columnCount: inputs), into: y, scratch: &scratch, kernels: kernels)
      #expect(largestGap(y.elements, expected) < 1e-3)
    }
  }

  @Test(arguments: [(1, 3), (13, 8), (35, 34)], [false, true])
  func attentionFollowsItsFormula(size: (length: Int, head: Int), isBiased: Bool) {
    let (width, reach) = (2 * size.head, 40)
    let projections = random(size.length * 3 * width, stream: 0)
    let bias = StoredArray(random(2 * (2 * reach + 1), stream: 1))
    let tokens = projections.map(Double.init).rows(of: 3 * width).map { $0.rows(of: width) }
    let expected = ReferenceBert.attention(
      queries: tokens.map { $0[0] }, keys: tokens.map { $0[1] }, values: tokens.map { $0[2] }, heads: 2
    ) { head, offset in isBiased ? Double(bias[head * (2 * reach + 1) + reach + offset]) : 0 }
    for kernels in NeuralKernels.all {
      var scratch = ScratchBuffer()
      scratch.matrix(rowCount: 100, columnCount: 100).elements.fill(with: .nan)
      let context = MatrixView([Float](repeating: .nan, count: size.length * width), columnCount: width)
      kernels.attend(
        MatrixView(projections, columnCount: 3 * width), headCount: 2,
        relativePositionBias: isBiased ? MatrixView(reading: bias, columnCount: 2 * reach + 1) : nil,
        into: context, scratch: &scratch)
      #expect(largestGap(context.elements, expected.flatMap { $0 }) < 1e-5)
    }
  }

  @Test func geluFollowsTheErrorFunction() {
    let inputs = (-100...100).map { Float($0) / 12 } + [-1e4, 1e4]
    for kernels in NeuralKernels.all {
      var values = inputs
      values.withVectorView { kernels.applyGELU(to: $0) }
      #expect(largestGap(values, inputs.map { ReferenceBert.gelu(Double($0)) }) < 2e-6)
    }
  }

  @Test func gelusSlopesAreItsDerivatives() {
    let inputs = (-100...100).map { Float($0) / 12 } + [-1e4, 1e4]
    let expected = inputs.map(Double.init).map {
      (ReferenceBert.gelu($0 + 1e-4) - ReferenceBert.gelu($0 - 1e-4)) / 2e-4
    }
    for kernels in NeuralKernels.all {
      let rows = MatrixView(inputs + inputs, columnCount: inputs.count)
      kernels.applyGELU(to: rows[0], slopes: rows[1])
      #expect(largestGap(rows[0], inputs.map { ReferenceBert.gelu(Double($0)) }) < 2e-6)
      #expect(largestGap(rows[1], expected) < 2e-6)
    }
  }

  @Test(arguments: [1, 7, 37])
  func softmaxFollowsItsFormula(count: Int) {
    let scores = random(count, stream: 0).map { 9 * $0 - 100 }
    let total = scores.reduce(0) { $0 + exp(Double($1)) }
    for kernels in NeuralKernels.all {
      var values = scores
      values.withVectorView { kernels.applySoftmax(to: $0) }
      #expect(largestGap(values, scores.map { exp(Double($0)) / total }) < 1e-5)
    }
  }

  @Test func normalizationStandardizesEachRow() {
    let (x, addend) = (random(3 * 37, stream: 0), random(3 * 37, stream: 1))
    let (gain, bias) = (random(37, stream: 2), random(37, stream: 3))
    let expected = zip(x, addend).map { Double($0 + $1) }.rows(of: 37).flatMap { row in
      ReferenceBert.standardized(row).enumerated().map { $1 * Double(gain[$0]) + Double(bias[$0]) }
    }
    for kernels in NeuralKernels.all {
      let values = MatrixView(x, columnCount: 37)
      LayerNormalization(gain: gain, bias: bias, epsilon: 1e-12)
        .apply(to: values, adding: MatrixView(addend, columnCount: 37), kernels: kernels)
      #expect(largestGap(values.elements, expected) < 1e-5)
    }
  }

  @Test func adamFollowsItsFormula() {
    let (start, slope) = (random(21, stream: 0), random(21, stream: 1))
    let step = glossa_adam_step(
      rate: 0.1, first_decay: 0.9, second_decay: 0.99, epsilon: 1e-8)
    let expected = zip(start.map(Double.init), slope.map(Double.init)).map {
      (weight: Double, slope: Double) in
      let (first, second): (Double, Double) = (0.9 + 0.1 * slope, 0.99 * 2 + 0.01 * slope * slope)
      return weight - 0.1 * first / second.squareRoot()
    }
    for kernels in NeuralKernels.all {
      var (weights, gradient) = (start, slope)
      var (first, second) = (start.map { _ in Float(1) }, start.map { _ in Float(2) })
      kernels.table.adam(&weights, &gradient, &first, &second, 21, step)
      #expect(largestGap(weights, expected) < 1e-6)
      #expect(gradient.allSatisfy { $0 == 0 })
    }
  }
}
