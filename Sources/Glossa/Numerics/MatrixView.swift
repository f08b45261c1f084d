/// A row-major matrix of floats that knows its shape and keeps its memory alive.
///
/// Copies and parts share that memory, and threads may write to different rows at once. Dense code works on
/// these views; only they, `BLAS` and the wrappers of the C kernels handle its addresses.
@usableFromInline
package struct MatrixView: @unchecked Sendable {
  /// The address of the first number, for a kernel.
  @usableFromInline package let start: UnsafeMutablePointer<Float>
  @usableFromInline package let rowCount: Int
  @usableFromInline package let columnCount: Int
  /// The distance between rows, which is `columnCount` unless this is a view of some columns.
  @usableFromInline package let stride: Int
  private let owner: AnyObject?

  private init(
    start: UnsafeMutablePointer<Float>, rowCount: Int, columnCount: Int, stride: Int, owner: AnyObject?
  ) {
    self.start = start
    self.rowCount = rowCount
    self.columnCount = columnCount
    self.stride = stride
    self.owner = owner
  }

  /// The first `rowCount` rows of a buffer, or as many as it holds.
  package init(_ memory: MutableBuffer<Float>, rowCount: Int? = nil, columnCount: Int) {
    let rowCount = rowCount ?? memory.count / max(1, columnCount)
    precondition(rowCount * columnCount <= memory.count, "the buffer is too small")
    self.init(
      start: memory.start, rowCount: rowCount, columnCount: columnCount, stride: columnCount, owner: memory)
  }

  /// A new matrix of zeros.
  package init(rowCount: Int, columnCount: Int) {
    self.init(MutableBuffer(zeros: rowCount * columnCount), rowCount: rowCount, columnCount: columnCount)
  }

  /// A new matrix with a copy of `values`.
  package init(_ values: [Float], columnCount: Int) {
    self.init(MutableBuffer(values), columnCount: columnCount)
  }

  /// The rows of an array. They must only be read, since they may lie in a mapped file.
  package init(reading array: StoredArray<Float>, columnCount: Int) {
    self.init(
      start: array.vector.start, rowCount: array.count / max(1, columnCount), columnCount: columnCount,
      stride: columnCount, owner: array.owner)
  }

  @inlinable
  package subscript(row: Int) -> VectorView {
    precondition(UInt(bitPattern: row) < UInt(bitPattern: rowCount), "row out of range")
    return VectorView(start: start + row &* stride, count: columnCount)
  }

  /// Every number, row after row. The rows must lie end to end.
  @inlinable
  package var elements: VectorView {
    precondition(stride == columnCount, "the rows have gaps")
    return VectorView(start: start, count: rowCount * columnCount)
  }

  /// Some of the rows, numbered from 0.
  package func rows(_ range: Range<Int>) -> MatrixView {
    precondition(range.lowerBound >= 0 && range.upperBound <= rowCount, "rows out of range")
    return MatrixView(
      start: start + range.lowerBound * stride, rowCount: range.count, columnCount: columnCount,
      stride: stride, owner: owner)
  }

  /// Some of the columns, numbered from 0.
  package func columns(_ range: Range<Int>) -> MatrixView {
    precondition(range.lowerBound >= 0 && range.upperBound <= columnCount, "columns out of range")
    return MatrixView(
      start: start + range.lowerBound, rowCount: rowCount, columnCount: range.count, stride: stride,
      owner: owner)
  }

  /// This matrix with its rows read as columns, for a product. Nothing is copied.
  package var transposed: TransposedMatrix { TransposedMatrix(stored: self) }

  /// Sets every row to `row`.
  package func fillRows(with row: VectorView) {
    for index in 0..<rowCount { self[index].assign(row) }
  }

  /// Copies a matrix of the same shape.
  package func assign(_ other: MatrixView) {
    precondition(other.rowCount == rowCount, "shapes differ")
    for index in 0..<rowCount { self[index].assign(other[index]) }
  }

  /// The numbers as an array that shares their memory. Nothing may write them afterwards.
  package var stored: StoredArray<Float> {
    StoredArray(UnsafeBufferPointer(start: elements.start, count: elements.count), owner: owner)
  }
}

/// A factor of a matrix product: a matrix as it is stored, or its transpose.
package protocol MatrixOperand {
  var operand: (matrix: MatrixView, isTransposed: Bool) { get }
}

extension MatrixView: MatrixOperand {
  package var operand: (matrix: MatrixView, isTransposed: Bool) { (self, false) }
}

/// What ``MatrixView/transposed`` gives.
package struct TransposedMatrix: MatrixOperand {
  fileprivate let stored: MatrixView

  package var operand: (matrix: MatrixView, isTransposed: Bool) { (stored, true) }
}

extension MatrixOperand {
  /// The numbers of rows and columns, after any transposition.
  var shape: (rows: Int, columns: Int) {
    let (matrix, isTransposed) = operand
    return isTransposed ? (matrix.columnCount, matrix.rowCount) : (matrix.rowCount, matrix.columnCount)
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
