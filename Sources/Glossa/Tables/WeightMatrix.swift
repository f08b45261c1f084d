import CKernels

/// A model's weights: a row for each feature, with its weights for all labels side by side.
///
/// Rows are dense, or sparse where that halves their size. Integers stand for themselves times their row's
/// scale; a matrix too narrow to be worth a scale for each row has one for all.
package struct WeightMatrix: Sendable {
  package enum Precision: String, Codable, Sendable { case float32, int16, int8 }

  enum Values {
    case float32(StoredArray<Float>)
    case int16(StoredArray<Int16>)
    case int8(StoredArray<Int8>)
  }

  /// Where the values of a sparse matrix belong.
  struct Pattern {
    let rowStarts: StoredArray<UInt32>
    let columns: StoredArray<UInt16>
  }

  /// The most columns that a sparse row can number.
  package static let maximumColumnCount = 1 << 16

  package let rowCount: Int
  package let columnCount: Int
  let values: Values
  let scales: StoredArray<Float>
  let pattern: Pattern?

  package var precision: Precision {
    switch values {
    case .float32: .float32
    case .int16: .int16
    case .int8: .int8
    }
  }

  /// sums += x · self: the rows that `x` picks, each times its value. Every id must be below `rowCount`.
  package func addRows(_ x: SparseVector, to sums: VectorView) {
    precondition(sums.count == columnCount, "shapes differ")
    addRows(UnsafeBufferPointer(start: x.ids, count: x.count), times: x.values, to: sums.start)
  }

  /// sums += x · self.
  package func addProduct(of x: VectorView, to sums: VectorView) {
    precondition(x.count == rowCount && sums.count == columnCount, "shapes differ")
    Array(0..<UInt32(rowCount)).withUnsafeBufferPointer { addRows($0, times: x.start, to: sums.start) }
  }

  /// sums += row(id).
  package func addRow(_ id: Int, to sums: VectorView) {
    precondition(id >= 0 && id < rowCount && sums.count == columnCount, "row out of range")
    withUnsafePointer(to: UInt32(id)) { addRows(UnsafeBufferPointer(start: $0, count: 1), to: sums.start) }
  }

  /// Writes every weight as a float.
  package func widen(into matrix: MatrixView) {
    matrix.elements.fill(with: 0)
    for id in 0..<rowCount { addRow(id, to: matrix[id]) }
  }

  /// sums += Σ factors[i] · row(ids[i]). Every id must be below `rowCount`; no `factors` means ones.
  func addRows(
    _ ids: UnsafeBufferPointer<UInt32>, times factors: UnsafePointer<Float>? = nil,
    to sums: UnsafeMutablePointer<Float>
  ) {
    let width = columnCount
    let rows = ids.baseAddress
    let scale = scales.buffer.baseAddress
    switch (values, pattern) {
    case (.float32(let values), nil):
      glossa_sum_rows(values.buffer.baseAddress, width, rows, factors, ids.count, sums)
    case (.int16(let values), nil):
      glossa_sum_rows_int16(
        values.buffer.baseAddress, width, scale, scaleMask, rows, factors, ids.count, sums)
    case (.int8(let values), nil):
      glossa_sum_rows_int8(values.buffer.baseAddress, width, scale, scaleMask, rows, factors, ids.count, sums)
    case (.float32(let values), let pattern?): scatter(values, pattern, ids, factors, sums) { $0 }
    case (.int16(let values), let pattern?): scatter(values, pattern, ids, factors, sums) { Float($0) }
    case (.int8(let values), let pattern?): scatter(values, pattern, ids, factors, sums) { Float($0) }
    }
  }

  package func row(_ id: Int) -> [Float] {
    var row = [Float](repeating: 0, count: columnCount)
    row.withVectorView { addRow(id, to: $0) }
    return row
  }

  var scaleMask: UInt32 { scales.count > 1 ? .max : 0 }

  @inline(__always)
  private func scatter<Value>(
    _ values: StoredArray<Value>, _ pattern: Pattern, _ ids: UnsafeBufferPointer<UInt32>,
    _ factors: UnsafePointer<Float>?, _ sums: UnsafeMutablePointer<Float>, convert: (Value) -> Float
  ) {
    let starts = pattern.rowStarts.buffer
    let columns = pattern.columns.buffer
    let mask = scaleMask
    for index in ids.indices {
      let id = Int(ids[index])
      let factor = (factors?[index] ?? 1) * scales.buffer[Int(ids[index] & mask)]
      for entry in Int(starts[id])..<Int(starts[id &+ 1]) {
        sums[Int(columns[entry])] += factor * convert(values.buffer[entry])
      }
    }
  }
}

extension WeightMatrix: StoredComponent {
  private struct Settings: Codable {
    var rows: Int
    var columns: Int
    var precision: Precision
    var sparse: Bool
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: "matrix")
    rowCount = settings.rows
    columnCount = settings.columns
    try component.require(
      (0...Int(Int32.max)).contains(rowCount) && (1...Self.maximumColumnCount).contains(columnCount)
        && !rowCount.multipliedReportingOverflow(by: columnCount).overflow, "its size is impossible")
    var count = rowCount * columnCount
    if settings.sparse {
      let starts: StoredArray<UInt32> = try component.section("row_starts", count: rowCount + 1)
      let columns: StoredArray<UInt16> = try component.section("columns")
      try component.require(starts.isAscending(upTo: columns.count), "its rows overlap")
      try component.require(Int(columns.buffer.reduce(0, max)) < columnCount, "a column is out of range")
      pattern = Pattern(rowStarts: starts, columns: columns)
      count = columns.count
    } else {
      pattern = nil
    }
    scales = try component.section("scales")
    try component.require(scales.count == 1 || scales.count == rowCount, "its scales do not match its rows")
    values =
      switch settings.precision {
      case .float32: .float32(try component.section("values", count: count))
      case .int16: .int16(try component.section("values", count: count))
      case .int8: .int8(try component.section("values", count: count))
      }
  }

  package var component: ModelComponent {
    let bytes: StoredArray<UInt8> =
      switch values {
      case .float32(let values): values.bytes
      case .int16(let values): values.bytes
      case .int8(let values): values.bytes
      }
    var component = ModelComponent(
      kind: "matrix",
      settings: Settings(rows: rowCount, columns: columnCount, precision: precision, sparse: pattern != nil),
      sections: ["values": bytes, "scales": scales.bytes])
    component.sections["row_starts"] = pattern?.rowStarts.bytes
    component.sections["columns"] = pattern?.columns.bytes
    return component
  }
}
