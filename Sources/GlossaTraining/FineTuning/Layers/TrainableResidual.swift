import Glossa

/// outputs = LayerNorm(x + Dropout(sublayer)), which ends each half of a transformer layer.
///
/// Its matrices have a row for each piece of a batch. Threads may work on different rows at once.
struct TrainableResidual {
  /// Where the sublayer writes its result. The forward pass leaves the standardized sums there.
  let sublayer: MatrixView
  let sublayerErrors: MatrixView
  let outputs: MatrixView
  let errors: MatrixView

  private let gain: AdamParameters
  private let bias: AdamParameters
  private let epsilon: Float
  private let masks: DropoutMasks
  /// What the backward pass needs of each row: its mask, and 1 / its standard deviation.
  private let notes: MutableBuffer<(mask: Int, inverseDeviation: Float)>

  init(_ normalization: LayerNormalization, rowCount: Int, masks: DropoutMasks) {
    let width = normalization.gain.count
    sublayer = MatrixView(rowCount: rowCount, columnCount: width)
    sublayerErrors = MatrixView(rowCount: rowCount, columnCount: width)
    outputs = MatrixView(rowCount: rowCount, columnCount: width)
    errors = MatrixView(rowCount: rowCount, columnCount: width)
    gain = AdamParameters(copying: normalization.gain.vector)
    bias = AdamParameters(copying: normalization.bias.vector)
    epsilon = normalization.epsilon
    self.masks = masks
    notes = MutableBuffer(zeros: rowCount)
  }

  var stored: LayerNormalization {
    LayerNormalization(gain: Array(gain.values[0]), bias: Array(bias.values[0]), epsilon: epsilon)
  }

  /// With z the sum, ẑ = (z − mean z) / deviation, and the output is gain ⊙ ẑ + bias.
  func forward(_ x: MatrixView, rows: Range<Int>, generator: inout SeededGenerator) {
    let gain = gain.values[0]
    let bias = bias.values[0]
    let width = Float(gain.count)
    for row in rows {
      let z = sublayer[row]
      let input = x[row]
      let output = outputs[row]
      let number = masks.draw(using: &generator)
      let mask = masks[number]
      for index in z.indices { z[index] = input[index] + mask[index] * z[index] }
      let mean = z.sum / width
      for index in z.indices { z[index] -= mean }
      let inverseDeviation = 1 / (Float(BLAS.dot(z, z)) / width + epsilon).squareRoot()
      z.scale(by: inverseDeviation)
      for index in z.indices { output[index] = gain[index] * z[index] + bias[index] }
      notes[row] = (number, inverseDeviation)
    }
  }

  /// With g = gain ⊙ ∂output, ∂z = (g − mean g − ẑ · mean(g ⊙ ẑ)) / deviation. It is also ∂x.
  func backward(into inputErrors: MatrixView, rows: Range<Int>) {
    let gain = gain.values[0]
    let width = Float(gain.count)
    for row in rows {
      let z = sublayer[row]
      let error = errors[row]
      let g = inputErrors[row]
      for index in g.indices { g[index] = gain[index] * error[index] }
      let mean = g.sum / width
      let alignment = Float(BLAS.dot(g, z)) / width
      let (number, inverseDeviation) = notes[row]
      for index in g.indices { g[index] = (g[index] - mean - z[index] * alignment) * inverseDeviation }
      sublayerErrors[row].assign(g)
      sublayerErrors[row].multiply(by: masks[number])
    }
  }

  /// ∂gain = Σ ∂output ⊙ ẑ, and ∂bias = Σ ∂output.
  func gradients(rows: Range<Int>) -> [Gradient] {
    let byGain = Gradient(parameters: gain, rows: 0..<1) { matrix in
      let sums = matrix[0]
      sums.fill(with: 0)
      for row in rows {
        let z = sublayer[row]
        let error = errors[row]
        for index in sums.indices { sums[index] += error[index] * z[index] }
      }
    }
    return [byGain, .ofBias(bias, errors: errors.rows(rows))]
  }
}
