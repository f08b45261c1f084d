import Glossa
import GlossaCorpora

/// The sentences that one run learns from, and those that it is measured on.
typealias DataPart = Splitter.Split

/// A learner that takes one sentence at a time. Sentences are known by their number in a `FeatureCorpus`.
protocol OnlineLearner: AnyObject {
  /// Takes a step on a sentence, and tells whether it had anything to teach.
  func learn(from sentence: Int) -> Bool
  func finishPass()
  /// How well the model would do on these sentences if training ended now.
  func tally(on sentences: [Int]) -> Tally
}

/// How many of some answers are right.
struct Tally {
  var right = 0
  var total = 0

  var share: Double { Double(right) / Double(max(1, total)) }

  static func + (a: Tally, b: Tally) -> Tally { Tally(right: a.right + b.right, total: a.total + b.total) }
}

/// The passes that learners make side by side, each over its own part of the data.
///
/// Those that hold sentences out tell when to stop. The one that sees every sentence stops with them, so on
/// two cores choosing the number of passes costs no time.
struct EpochLoop {
  let features: FeatureCorpus
  /// If set, this many passes are made whatever the held-out score does.
  var fixedCount: Int?
  /// The most passes that a sentence may sit out.
  let longestRest: Int
  let seed: UInt64
  let monitor: ProgressMonitor

  /// A sentence that had nothing to teach sits out some passes, and more of them each time in a row.
  private struct Rest {
    var length: Int
    var lastPass: Int
  }

  /// Training stops after this many passes that fail to raise the score by `leastGain`.
  private static let patience = 2
  private static let leastGain = 0.001

  /// Makes passes until the share of right held-out answers stops rising, and returns how many.
  func run(_ learners: [any OnlineLearner], on parts: [DataPart], stage: String) throws -> Int {
    // Little data gives few steps a pass and a noisy score, so it gets more passes whatever the score does.
    let fewest = fixedCount ?? min(max(600_000 / max(1, features.tokenCount), 6), 25)
    let most = fixedCount ?? 40
    let rests = parts.map { _ in MutableBuffer<Rest>(zeros: features.sentenceCount) }
    var count = 0
    var best = 0.0
    var bestPass = 0
    while count < fewest || (count < most && count - bestPass < Self.patience) {
      try monitor.report(stage, count, of: max(fewest, bestPass + Self.patience, count + 1))
      count += 1
      let score = try Parallel.map(parts.count) {
        try pass(count, of: learners[$0], over: parts[$0], rests: rests[$0])
      }.reduce(Tally(), +).share
      if score > best + Self.leastGain {
        best = score
        bestPass = count
      }
    }
    return count
  }

  private func pass(
    _ number: Int, of learner: any OnlineLearner, over part: DataPart, rests: MutableBuffer<Rest>
  ) throws -> Tally {
    var order = part.training.filter { rests[$0].lastPass < number }
    var generator = SeededGenerator(seed: seed, stream: number)
    generator.shuffle(&order)
    for (done, sentence) in order.enumerated() {
      if done % 1024 == 1023 { try monitor.checkCancellation() }
      if done + 1 < order.count { features.prefetch(order[done + 1]) }
      let length = learner.learn(from: sentence) ? 0 : min(2 * rests[sentence].length + 1, longestRest)
      rests[sentence] = Rest(length: length, lastPass: number + length)
    }
    learner.finishPass()
    return part.heldOut.isEmpty ? Tally() : learner.tally(on: part.heldOut)
  }
}
