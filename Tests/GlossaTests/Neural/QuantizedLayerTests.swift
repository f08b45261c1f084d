import CKernels
import GlossaTestSupport
import Testing

@testable import Glossa

/// Every kernel that this processor runs. Tests/Checks/check_kernels.py does the same for Arm's.
@Suite struct QuantizedLayerTests {
  private func random(_ count: Int, stream: Int) -> [Float] {
    var generator = SeededGenerator(seed: 7, stream: stream)
    return (0..<count).map { _ in Float(generator.normal()) }
  }

  private func outputs(of layer: QuantizedLayer, for x: [Float], by kernel: glossa_quantized_kernel)
    -> [Float]
  {
    let rowCount = x.count / layer.inputCount
    let y = MatrixView(
      [Float](repeating: .nan, count: rowCount * layer.outputCount), columnCount: layer.outputCount)
    var scratch = ScratchBuffer()
    scratch.matrix(rowCount: 100, columnCount: 100).elements.fill(with: .nan)
    layer.apply(to: MatrixView(x, columnCount: layer.inputCount), into: y, scratch: &scratch, kernel: kernel)
    return Array(y.elements)
  }

  private func widened(_ layer: QuantizedLayer) -> [Float] {
    let weights = MatrixView(rowCount: layer.inputCount, columnCount: layer.outputCount)
    layer.widenWeights(into: weights)
    return Array(weights.elements)
  }

  @Test func eachWeightIsRoundedOnItsOutputsScale() {
    let weights = random(9 * 20, stream: 0).enumerated().map { $1 * Float($0 % 20) }
    let layer = QuantizedLayer(DenseLayer(weights: weights, bias: random(20, stream: 1), precision: .float32))
    let found = transposed(widened(layer), columnCount: 20).map(Double.init).rows(of: 9)
    for (column, exact) in zip(found, transposed(weights, columnCount: 20).map(Double.init).rows(of: 9)) {
      let step = (exact.map(abs).max() ?? 0) / 127
      #expect(zip(column, exact).allSatisfy { abs($0 - $1) <= 0.501 * step })
    }
  }

  @Test(arguments: [(1, 1, 1), (5, 7, 17), (14, 9, 32), (20, 33, 45), (25, 4, 70)])
  func everyKernelGivesTheProductInTheSameBits(rows: Int, inputs: Int, outputs: Int) throws {
    let x = random(rows * inputs, stream: 0)
    let bias = random(outputs, stream: 1)
    let made = QuantizedLayer(DenseLayer(weights: random(inputs * outputs, stream: 2), bias: bias))
    let layer = try QuantizedLayer(component: made.component)
    let columns = transposed(widened(layer), columnCount: outputs).map(Double.init).rows(of: inputs)
    let expected = x.map(Double.init).rows(of: inputs).flatMap { row in
      zip(columns, bias).map { ReferenceBert.dot(row, $0) + Double($1) }
    }
    let results = QuantizedLayer.kernels.map { self.outputs(of: layer, for: x, by: $0) }
    #expect(largestGap(try #require(results.last), expected) < 1e-3)
    #expect(results.allSatisfy { $0 == results.last })
  }

  /// At 516 inputs and beyond, the sums come within a thousandth of what 32 bits hold.
  @Test(arguments: [2, 516, 1536, Int(GLOSSA_QUANTIZED_INPUTS)], [Int8.min, Int8.max])
  func noSumSaturatesAtTheExtremes(inputs: Int, weight: Int8) throws {
    var component = QuantizedLayer(DenseLayer(weights: Array(repeating: 127, count: inputs), bias: [0]))
      .component
    component.sections["weights"] = component.sections["weights"].map {
      StoredArray([Int8](repeating: weight, count: $0.count)).bytes
    }
    let layer = try QuantizedLayer(component: component)
    let inputValues: [Float] = [1, -1, 0, 1e20]
    let x = inputValues.flatMap { [Float](repeating: $0, count: inputs) }
    let results = QuantizedLayer.kernels.map { outputs(of: layer, for: x, by: $0) }
    for (found, value) in zip(try #require(results.last), inputValues) {
      let expected = value * Float(weight) * Float(inputs)
      #expect(abs(found - expected) <= 1e-5 * abs(expected))
    }
    #expect(results.allSatisfy { $0 == results.last })
  }

  @Test(arguments: [1e6, Float.infinity, .nan])
  func aRowDoesNotDependOnItsNeighbours(neighbour: Float) {
    let layer = QuantizedLayer(DenseLayer(weights: random(10 * 19, stream: 0), bias: random(19, stream: 1)))
    let row = random(10, stream: 2)
    for kernel in QuantizedLayer.kernels {
      let batch = outputs(of: layer, for: Array(repeating: neighbour, count: 10 * 7) + row, by: kernel)
      #expect(Array(batch.suffix(19)) == outputs(of: layer, for: row, by: kernel))
    }
  }

  @Test func aLayerWhoseWeightsDoNotFitItsShapeIsRefused() {
    let component = QuantizedLayer(DenseLayer(weights: random(12, stream: 0), bias: [0, 0])).component
    for (key, value) in [("inputs", 0), ("inputs", 9), ("inputs", Int.max), ("outputs", 3), ("outputs", -1)] {
      var damaged = component
      damaged.settings[key] = JSONValue(value)
      #expect(throws: GlossaError.self) { try QuantizedLayer(component: damaged) }
    }
  }

  @Test func anEncoderInEightBitsGivesNearlyTheSameVectorsInAnyBatch() throws {
    let whole = try TinyEncoder.encoder()
    let encoder = try TextEncoder(component: whole.quantized().component)
    let texts = (0..<20).map { String(repeating: "good word\($0) ", count: $0 % 5) }
    let vectors = try encoder.vectors(for: texts)
    #expect(encoder.isQuantized && !whole.isQuantized)
    #expect(vectors == texts.map(encoder.vector(for:)))
    for (vector, text) in zip(vectors, texts) {
      #expect(largestGap(vector, whole.vector(for: text).map(Double.init)) < 0.06)
    }
  }

  @Test func aStackedBranchGoesOnFromTheLastLayer() throws {
    let whole = try #require(TinyEncoder.encoder().embedder as? ContextualEmbedder)
    var stacked = whole.keepingLayers(1)
    stacked.network.branch = [whole.network.layers[1]]
    stacked.network.isBranchStacked = true
    let loaded = TextEncoder(try ContextualEmbedder(component: stacked.component), name: "")
    let both = TextEncoder(whole, name: "").wordVectors(for: [["good", "film"]], layers: [1, 2]) { _, _ in }
    #expect(Array(loaded.wordVectors(for: [["good", "film"]]) { _, _ in }) == Array(both))
  }
}
