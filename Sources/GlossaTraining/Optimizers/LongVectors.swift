import Glossa

/// Arithmetic on long vectors through BLAS, on every core, with the same result at any thread count.
extension MutableBuffer<Float> {
  private static let blockSize = 1 << 17

  func forEachBlock(_ job: (Range<Int>) -> Void) {
    Parallel.forEachBlock(of: count, size: Self.blockSize, job)
  }

  func sumOverBlocks(_ job: (Range<Int>) -> Double) -> Double {
    Parallel.mapBlocks(of: count, size: Self.blockSize, job).reduce(0, +)
  }

  func assign(_ other: MutableBuffer) {
    forEachBlock { vector.part($0).assign(other.vector.part($0)) }
  }

  func add(_ other: MutableBuffer, times factor: Float) {
    forEachBlock { BLAS.add(other.vector.part($0), times: factor, to: vector.part($0)) }
  }

  func scale(by factor: Float) {
    forEachBlock { BLAS.scale(vector.part($0), by: factor) }
  }

  func dot(_ other: MutableBuffer) -> Double {
    sumOverBlocks { BLAS.dot(vector.part($0), other.vector.part($0)) }
  }
}
