import Glossa

/// One run of Adam over a list of batches, with a rate that rises for a tenth of the run and then falls to zero.
///
/// The run's progress is the share of its batches that are done, or of its time if that is more. So a run that
/// is short of time still ends with small steps, and needs no estimate of the machine's speed.
struct TuningRun {
  let branch: TrainableBranch
  let batches: [[Int]]
  let rate: Double
  let headSpeed: Double
  let seed: UInt64
  let time: TimeBudget

  private var losses: [Double] = []

  init(
    _ branch: TrainableBranch, batches: [[Int]], rate: Double, headSpeed: Double, seed: UInt64,
    time: TimeBudget
  ) {
    self.branch = branch
    self.batches = batches
    self.rate = rate
    self.headSpeed = headSpeed
    self.seed = seed
    self.time = time
  }

  var stepCount: Int { losses.count }

  private var progress: Double { max(Double(stepCount) / Double(batches.count), time.usedShare) }

  /// Takes steps until the progress is `end`. Returns false if the loss diverged, which spoils the weights.
  mutating func advance(to end: Double, report: (_ progress: Double) throws -> Void) rethrows -> Bool {
    while stepCount < batches.count, progress < end {
      try report(progress)
      let middle = min(1, progress + 0.5 / Double(batches.count))
      let rate = rate * min(middle / 0.1, (1 - middle) / 0.9)
      let pass = branch.pass(over: batches[stepCount], seed: seed &+ UInt64(stepCount))
      losses.append(pass.loss)
      guard pass.loss.isFinite,
        branch.descend(along: pass, number: stepCount, rate: rate, headRate: rate * headSpeed)
      else { return false }
    }
    return !hasLossRisen
  }

  /// Whether the latest steps did clearly worse than the first, which were too small to change much.
  private var hasLossRisen: Bool {
    let count = max(3, stepCount / 10)
    guard stepCount >= 2 * count else { return false }
    // A rate that is far too high spoils even the second step.
    let first = losses.prefix(count).reduce(0) { $0 + min($1, losses[0] + 1) } / Double(count)
    return losses.suffix(count).reduce(0, +) / Double(count) > 1.5 * first + 0.25
  }
}
