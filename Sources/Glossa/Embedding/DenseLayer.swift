import CKernels

/// y = x W + b, for a batch of rows x.
package struct DenseLayer: Sendable {
  /// A row for each input.
  package let weights: WeightMatrix
  package let bias: StoredArray<Float>

  /// `weights` holds a row of `bias.count` values for each input.
  package init(weights: [Float], bias: [Float], precision: WeightMatrix.Precision = .int16) {
    self.weights = WeightMatrix(weights, columnCount: bias.count, precision: precision)
    self.bias = StoredArray(bias)
  }

  package var inputCount: Int { weights.rowCount }
  package var outputCount: Int { weights.columnCount }

  /// Where the processor has a kernel for it, 16-bit weights are multiplied where they lie in the file, and a
  /// row's result does not depend on its batch. Elsewhere they are widened for BLAS.
  package func apply(
    to x: UnsafePointer<Float>, rows: Int, into y: UnsafeMutablePointer<Float>, scratch: inout ScratchBuffer,
    kernels: NeuralKernels = .fastest
  ) {
    if let dense = kernels.table.dense, case .int16(let values) = weights.values, weights.pattern == nil {
      dense(
        x, rows, inputCount, values.start, weights.scales.start, weights.scaleMask, bias.start, outputCount,
        y,
        scratch.reserve(inputCount * NeuralKernels.panelWidth))
      return
    }
    let widened = scratch.reserve(inputCount * outputCount)
    widened.update(repeating: 0, count: inputCount * outputCount)
    for input in 0..<inputCount { weights.addRow(input, to: widened + input * outputCount) }
    for row in 0..<rows { (y + row * outputCount).update(from: bias.start, count: outputCount) }
    BLAS.multiply(
      .init(x, stride: inputCount), .init(widened, stride: outputCount), into: y, rows: rows,
      columns: outputCount, depth: inputCount, keeping: 1)
  }
}

extension DenseLayer: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "dense_layer")
    weights = try component.child("weights")
    bias = try component.section("bias", count: weights.columnCount)
    try component.require(inputCount > 0, "it has no inputs")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "dense_layer", sections: ["bias": bias.bytes], children: ["weights": weights.component])
  }
}

extension WeightMatrix {
  /// sums += row(id). The id must be below `rowCount`.
  func addRow(_ id: Int, to sums: UnsafeMutablePointer<Float>) {
    withUnsafePointer(to: UInt32(id)) { addRows(UnsafeBufferPointer(start: $0, count: 1), to: sums) }
  }
}

extension StoredArray {
  /// The address of the first element, for a kernel. The array must not be empty.
  package var start: UnsafePointer<Element> {
    guard let address = buffer.baseAddress else { preconditionFailure("an empty array has no start") }
    return address
  }
}

/// The columns of a row-major matrix, as rows.
package func transposed(_ matrix: [Float], columnCount: Int) -> [Float] {
  let rowCount = matrix.count / columnCount
  return Array(unsafeUninitializedCapacity: rowCount * columnCount) { result, count in
    // Sixteen rows at a time fill whole cache lines of the result.
    for first in stride(from: 0, to: rowCount, by: 16) {
      for column in 0..<columnCount {
        for row in first..<min(rowCount, first + 16) {
          result[column &* rowCount &+ row] = matrix[row &* columnCount &+ column]
        }
      }
    }
    count = rowCount * columnCount
  }
}
