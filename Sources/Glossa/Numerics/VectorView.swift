/// Consecutive floats in memory that something else owns, such as one row of a ``MatrixView``.
///
/// It is as cheap as a pointer, and valid while that owner lives. Like a pointer it has reference semantics.
/// Its subscript is checked in debug builds only, so that loops over it vectorize.
@usableFromInline
package struct VectorView: RandomAccessCollection, @unchecked Sendable {
  /// The address of the first number, for a kernel.
  @usableFromInline package let start: UnsafeMutablePointer<Float>
  @usableFromInline package let count: Int

  @inlinable
  package init(start: UnsafeMutablePointer<Float>, count: Int) {
    self.start = start
    self.count = count
  }

  @inlinable package var startIndex: Int { 0 }
  @inlinable package var endIndex: Int { count }
  @inlinable package func index(after index: Int) -> Int { index &+ 1 }

  @inlinable
  package subscript(index: Int) -> Float {
    get {
      assert(index >= 0 && index < count, "index out of range")
      return start[index]
    }
    nonmutating set {
      assert(index >= 0 && index < count, "index out of range")
      start[index] = newValue
    }
  }

  /// A part of this vector that shares its memory, and is numbered from 0.
  @inlinable
  package func part(_ range: Range<Int>) -> VectorView {
    precondition(range.lowerBound >= 0 && range.upperBound <= count, "range out of bounds")
    return VectorView(start: start + range.lowerBound, count: range.count)
  }

  @inlinable
  package func fill(with value: Float) { start.update(repeating: value, count: count) }

  @inlinable
  package func assign(_ other: VectorView) {
    precondition(other.count == count, "lengths differ")
    start.update(from: other.start, count: count)
  }

  @inlinable
  package func assign(_ values: [Float]) {
    precondition(values.count == count, "lengths differ")
    start.update(from: values, count: count)
  }

  /// self += factor · other. For long vectors, `BLAS.add` is faster.
  @inlinable
  package func add(_ other: VectorView, times factor: Float = 1) {
    precondition(other.count == count, "lengths differ")
    for index in 0..<count { start[index] += factor * other.start[index] }
  }

  /// self *= factor. For long vectors, `BLAS.scale` is faster.
  @inlinable
  package func scale(by factor: Float) {
    for index in 0..<count { start[index] *= factor }
  }

  /// Multiplies each number by the same of `other`.
  @inlinable
  package func multiply(by other: VectorView) {
    precondition(other.count == count, "lengths differ")
    for index in 0..<count { start[index] *= other.start[index] }
  }

  /// The sum of the numbers, taken eight at a time.
  package var sum: Float {
    var sums = SIMD8<Float>.zero
    for first in Swift.stride(from: 0, to: count - 7, by: 8) {
      sums += UnsafeRawPointer(start + first).loadUnaligned(as: SIMD8<Float>.self)
    }
    return (count / 8 * 8..<count).reduce(sums.sum()) { $0 + start[$1] }
  }

  /// Scales this vector to length 1, unless it is all zeros.
  package func scaleToUnitLength() {
    var squares: Float = 0
    for index in 0..<count { squares += start[index] * start[index] }
    if squares > 0 { scale(by: 1 / squares.squareRoot()) }
  }

  @inlinable
  package func withContiguousStorageIfAvailable<Result>(_ body: (UnsafeBufferPointer<Float>) throws -> Result)
    rethrows -> Result?
  {
    try body(UnsafeBufferPointer(start: start, count: count))
  }
}

extension MutableBuffer<Float> {
  /// All the numbers, while the buffer lives.
  @inlinable package var vector: VectorView { VectorView(start: start, count: count) }
}

extension StoredArray<Float> {
  /// All the numbers, while the array lives. They must only be read, since they may lie in a mapped file.
  @inlinable package var vector: VectorView { VectorView(UnsafeMutableBufferPointer(mutating: buffer)) }
}

extension [Float] {
  /// Calls `body` with a view that can change the numbers, and is valid during the call.
  @inlinable @discardableResult
  package mutating func withVectorView<Result>(_ body: (VectorView) throws -> Result) rethrows -> Result {
    try withUnsafeMutableBufferPointer { try body(VectorView($0)) }
  }
}

extension VectorView {
  /// An empty buffer may have no address. Its view gets one that is aligned and never read.
  @inlinable
  init(_ buffer: UnsafeMutableBufferPointer<Float>) {
    self.init(
      start: buffer.baseAddress ?? UnsafeMutablePointer(bitPattern: 64).unsafelyUnwrapped, count: buffer.count
    )
  }
}
