/// Sizes batches of rows so that each takes a moment to answer, whatever the model and the texts cost. Progress is told
/// and cancellation noticed only between batches, and an answer does not depend on its batch.
struct BatchPace {
  private static let target = Duration.milliseconds(400)

  /// A block of rows for each thread.
  private let leastCount = 64 * Parallel.threadCount
  private var count = 0
  private var lastStart: ContinuousClock.Instant?

  var hasStarted: Bool { lastStart != nil }

  /// The most rows for the batch that starts now.
  mutating func nextCount() -> Int {
    let now = ContinuousClock.now
    defer { lastStart = now }
    let elapsed = lastStart.map { now - $0 } ?? .zero
    if elapsed < Self.target / 4 {
      count = min(count * 4, 1 << 20)
    } else if elapsed > Self.target * 2 {
      count /= 4
    }
    count = max(leastCount, count)
    return count
  }
}
