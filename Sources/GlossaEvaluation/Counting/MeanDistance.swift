/// The mean of some distances, such as those between predicted and true ratings.
struct MeanDistance: Sendable {
  private(set) var count = 0
  private var sum = 0.0
  private var squares = 0.0

  mutating func add(_ distance: Double) {
    count += 1
    sum += distance
    squares += distance * distance
  }

  mutating func add(_ other: MeanDistance) {
    count += other.count
    sum += other.sum
    squares += other.squares
  }

  /// The mean, with the normal interval if there are two distances or more.
  var estimate: Estimate {
    let mean = sum / Double(max(1, count))
    guard count > 1, squares.isFinite else { return Estimate(mean) }
    let variance = max(0, squares / Double(count) - mean * mean) / Double(count - 1)
    let radius = Estimate.z * variance.squareRoot()
    return Estimate(mean, interval: max(0, mean - radius)...mean + radius)
  }
}
