extension Range<Int> {
  /// The first number for which `isReached` holds, or `upperBound`. It must hold for all numbers after that.
  @inlinable
  package func partitionPoint(where isReached: (Int) -> Bool) -> Int {
    var low = lowerBound
    var high = upperBound
    while low < high {
      let middle = low + (high - low) / 2
      if isReached(middle) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
