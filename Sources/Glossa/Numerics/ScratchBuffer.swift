/// Memory for intermediate results, which grows to the largest size that is asked of it.
package struct ScratchBuffer {
  private var memory = MutableBuffer<Float>(uninitializedCount: 0)

  package init() {}

  /// A matrix of no particular values. It shares its memory with those of earlier calls.
  package mutating func matrix(rowCount: Int, columnCount: Int) -> MatrixView {
    let count = rowCount * columnCount
    if memory.count < count { memory = MutableBuffer(uninitializedCount: count + count / 4) }
    return MatrixView(memory, rowCount: rowCount, columnCount: columnCount)
  }
}
