import CKernels

/// A dense layer whose weights take 8 bits each, with a scale for each output.
///
/// They are stored in the order that the kernels read, and are multiplied where they lie in the file.
/// `quantized_kernels.h` gives that order and the arithmetic.
package struct QuantizedLayer: AffineLayer {
  static let kind = "quantized_layer"

  private static let blockInputs = Int(GLOSSA_BLOCK_INPUTS)
  private static let blockOutputs = Int(GLOSSA_BLOCK_OUTPUTS)

  /// Where each weight lies.
  private struct Shape: Codable {
    var inputs: Int
    var outputs: Int

    var paddedInputs: Int { (inputs + blockInputs - 1) / blockInputs * blockInputs }
    var paddedOutputs: Int { (outputs + 2 * blockOutputs - 1) / (2 * blockOutputs) * (2 * blockOutputs) }

    /// A weight's place is the sum of a part for its input and a part for its output.
    func offset(ofInput input: Int) -> Int {
      input / blockInputs * blockInputs * blockOutputs + input % blockInputs
    }

    var outputOffsets: [Int] {
      (0..<outputs).map { (output: Int) -> Int in
        let lane = output % blockOutputs
        return (output - lane) * paddedInputs + lane * blockInputs
      }
    }
  }

  private let shape: Shape
  private let weights: StoredArray<Int8>
  private let scales: StoredArray<Float>
  package let bias: StoredArray<Float>

  /// Rounds the weights of each output to the nearest of 255 evenly spaced values.
  package init(_ layer: any AffineLayer) {
    if let same = layer as? QuantizedLayer {
      self = same
      return
    }
    let shape = Shape(inputs: layer.inputCount, outputs: layer.outputCount)
    let exact = MatrixView(rowCount: shape.inputs, columnCount: shape.outputs)
    layer.widenWeights(into: exact)
    var largest = [Float](repeating: 0, count: shape.outputs)
    for input in 0..<shape.inputs {
      let row = exact[input]
      for output in row.indices { largest[output] = max(largest[output], row[output].magnitude) }
    }
    let factors = largest.map { $0 > 1e-30 ? 127 / $0 : 0 }
    let values = MutableBuffer<Int8>(zeros: shape.paddedInputs * shape.paddedOutputs)
    let outputOffsets = shape.outputOffsets
    for input in 0..<shape.inputs {
      let row = exact[input]
      let offset = shape.offset(ofInput: input)
      for output in row.indices {
        // Adding 1.5 · 2²³ leaves the nearest integer in the low bits.
        let rounded: Float = row[output] * factors[output] + 0x1.8p23
        values[offset + outputOffsets[output]] = Int8(truncatingIfNeeded: rounded.bitPattern)
      }
    }
    self.shape = shape
    weights = StoredArray(values)
    scales = StoredArray(largest.map { $0 / 127 })
    bias = layer.bias
  }

  package var inputCount: Int { shape.inputs }
  package var outputCount: Int { shape.outputs }

  /// Every kernel that this processor runs, from the fastest to the portable one. All give the same bits.
  static var kernels: [glossa_quantized_kernel] {
    Array((0...).lazy.map(glossa_quantized_kernel_at).prefix { $0 != nil }).compactMap { $0?.pointee }
  }

  package func apply(
    to x: MatrixView, into y: MatrixView, scratch: inout ScratchBuffer, kernels: NeuralKernels
  ) {
    apply(to: x, into: y, scratch: &scratch, kernel: kernels.quantized)
  }

  func apply(
    to x: MatrixView, into y: MatrixView, scratch: inout ScratchBuffer, kernel: glossa_quantized_kernel
  ) {
    precondition(
      x.rowCount == y.rowCount && x.columnCount == inputCount && y.columnCount == outputCount, "shapes differ"
    )
    guard let first = weights.buffer.baseAddress else { return }
    let layer = glossa_quantized_layer(
      weights: first, scales: scales.vector.start, bias: bias.vector.start, inputs: inputCount,
      outputs: outputCount)
    let memory = scratch.matrix(
      rowCount: shape.paddedInputs, columnCount: Int(GLOSSA_QUANTIZED_SCRATCH) / MemoryLayout<Float>.size)
    kernel.multiply(layer, x.elements.start, x.rowCount, y.elements.start, memory.start)
  }

  package func widenWeights(into matrix: MatrixView) {
    let outputOffsets = shape.outputOffsets
    for input in 0..<inputCount {
      let row = matrix[input]
      let offset = shape.offset(ofInput: input)
      for output in row.indices {
        row[output] = Float(weights[offset + outputOffsets[output]]) * scales[output]
      }
    }
  }

  package init(component: ModelComponent) throws {
    let shape: Shape = try component.settings(ofKind: Self.kind)
    try component.require(
      (1...Int(GLOSSA_QUANTIZED_INPUTS)).contains(shape.inputs)
        && (1...WeightMatrix.maximumColumnCount).contains(shape.outputs), "its size is impossible")
    self.shape = shape
    weights = try component.section("weights", count: shape.paddedInputs * shape.paddedOutputs)
    scales = try component.section("scales", count: shape.outputs)
    bias = try component.section("bias", count: shape.outputs)
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, settings: shape,
      sections: ["weights": weights.bytes, "scales": scales.bytes, "bias": bias.bytes])
  }
}
