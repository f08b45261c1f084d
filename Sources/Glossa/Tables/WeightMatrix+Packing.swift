extension WeightMatrix {
  /// Packs row-major weights, with those no larger than `floor` in magnitude as zeros.
  package init(
    _ weights: UnsafeBufferPointer<Float>, columnCount: Int, precision: Precision, floor: Float = 0
  ) {
    let rowCount = weights.count / columnCount
    var keptCount = 0
    for weight in weights { keptCount &+= weight.magnitude > floor ? 1 : 0 }
    let size = precision.byteCount
    let isSparse = 2 * (keptCount * (size + 2) + 4 * rowCount) < weights.count * size
    guard isSparse else {
      let isNarrow = columnCount * size <= 4
      self.init(rowCount: rowCount, columnCount: columnCount, weights, nil, precision, oneScale: isNarrow)
      return
    }
    var starts: [UInt32] = [0]
    var columns: [UInt16] = []
    var kept: [Float] = []
    for row in 0..<rowCount {
      for column in 0..<columnCount where weights[row &* columnCount &+ column].magnitude > floor {
        columns.append(UInt16(column))
        kept.append(weights[row &* columnCount &+ column])
      }
      starts.append(UInt32(kept.count))
    }
    self.init(
      rowStarts: starts, columns: columns, weights: kept, columnCount: columnCount, precision: precision)
  }

  package init(_ weights: [Float], columnCount: Int, precision: Precision, floor: Float = 0) {
    self = weights.withUnsafeBufferPointer {
      WeightMatrix($0, columnCount: columnCount, precision: precision, floor: floor)
    }
  }

  package init(_ weights: MatrixView, precision: Precision) {
    self.init(weights.stored.buffer, columnCount: weights.columnCount, precision: precision)
  }

  /// Packs compressed sparse rows: row r holds the entries `rowStarts[r]..<rowStarts[r + 1]`.
  package init(
    rowStarts: [UInt32], columns: [UInt16], weights: [Float], columnCount: Int, precision: Precision
  ) {
    let pattern = Pattern(rowStarts: StoredArray(rowStarts), columns: StoredArray(columns))
    self = weights.withUnsafeBufferPointer {
      WeightMatrix(
        rowCount: rowStarts.count - 1, columnCount: columnCount, $0, pattern, precision,
        oneScale: precision != .int8)
    }
  }

  /// This matrix in 8 bits.
  func quantized() -> WeightMatrix { precision == .int8 ? self : quantized(rows: Array(0..<rowCount)) }

  /// Some of the rows, dense and in 8 bits. They are widened one at a time.
  func quantized(rows ids: [Int]) -> WeightMatrix {
    let values = MutableBuffer<Int8>(uninitializedCount: ids.count * columnCount)
    let scales = MutableBuffer<Float>(zeros: max(1, ids.count))
    Parallel.forEachBlock(of: ids.count, size: 4096) { block in
      for index in block {
        scales[index] = row(ids[index]).withUnsafeBufferPointer {
          Self.quantize($0, into: values.start + index * columnCount)
        }
      }
    }
    return WeightMatrix(
      rowCount: ids.count, columnCount: columnCount, values: .int8(StoredArray(values)),
      scales: StoredArray(scales), pattern: nil)
  }

  private init(
    rowCount: Int, columnCount: Int, _ weights: UnsafeBufferPointer<Float>, _ pattern: Pattern?,
    _ precision: Precision, oneScale: Bool
  ) {
    let groupCount = oneScale || precision == .float32 ? 1 : max(1, rowCount)
    let scales = MutableBuffer<Float>(zeros: groupCount)
    func entries(ofGroup row: Int) -> Range<Int> {
      if groupCount == 1 { return weights.indices }
      return pattern.map { Int($0.rowStarts[row])..<Int($0.rowStarts[row + 1]) }
        ?? row * columnCount..<(row + 1) * columnCount
    }
    @inline(__always)
    func quantized<Value: FixedWidthInteger & BitwiseCopyable>() -> StoredArray<Value> {
      let values = MutableBuffer<Value>(uninitializedCount: weights.count)
      Parallel.forEachBlock(of: groupCount, size: 4096) { groups in
        for group in groups {
          let entries = entries(ofGroup: group)
          let part = UnsafeBufferPointer(rebasing: weights[entries])
          scales[group] = Self.quantize(part, into: values.start + entries.lowerBound)
        }
      }
      return StoredArray(values)
    }
    let values: Values
    switch precision {
    case .float32:
      scales[0] = 1
      values = .float32(StoredArray(copying: weights))
    case .int16: values = .int16(quantized())
    case .int8: values = .int8(quantized())
    }
    self.init(
      rowCount: rowCount, columnCount: columnCount, values: values, scales: StoredArray(scales),
      pattern: pattern)
  }

  /// Rounds weights to the nearest multiples of one scale, which it returns.
  @inline(__always)
  private static func quantize<Value: FixedWidthInteger>(
    _ weights: UnsafeBufferPointer<Float>, into values: UnsafeMutablePointer<Value>
  ) -> Float {
    // Magnitudes order as their bits do, and integer loops vectorize.
    var bits: UInt32 = 0
    for weight in weights { bits = max(bits, weight.magnitude.bitPattern) }
    let largest = Float(bitPattern: bits)
    let factor = largest > 1e-30 ? Float(Value.max) / largest : 0
    // Adding 1.5 · 2²³ leaves the nearest integer in the low bits.
    for index in weights.indices {
      values[index] = Value(truncatingIfNeeded: (weights[index] * factor + 0x1.8p23).bitPattern)
    }
    return factor > 0 ? 1 / factor : 0
  }
}

extension WeightMatrix.Precision {
  package var byteCount: Int {
    switch self {
    case .float32: 4
    case .int16: 2
    case .int8: 1
    }
  }
}
