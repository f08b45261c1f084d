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
    forEachBlock { (start + $0.lowerBound).update(from: other.start + $0.lowerBound, count: $0.count) }
  }

  func add(_ other: MutableBuffer, times factor: Float) {
    forEachBlock {
      BLAS.add(other.start + $0.lowerBound, times: factor, to: start + $0.lowerBound, count: $0.count)
    }
  }

  func scale(by factor: Float) {
    forEachBlock { BLAS.scale(start + $0.lowerBound, by: factor, count: $0.count) }
  }

  func dot(_ other: MutableBuffer) -> Double {
    sumOverBlocks { BLAS.dot(start + $0.lowerBound, other.start + $0.lowerBound, count: $0.count) }
  }
}
