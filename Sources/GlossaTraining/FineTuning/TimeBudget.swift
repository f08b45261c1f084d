import Glossa
import GlossaCorpora

/// The time that some work may take, counted from when the budget is made. It may be unlimited.
struct TimeBudget {
  private let seconds: Double?
  private let start = ContinuousClock.now

  init(seconds: Double?) { self.seconds = seconds }

  var elapsed: Double { start.duration(to: .now) / .seconds(1) }

  /// From 0 to 1; always 0 if there is no limit.
  var usedShare: Double { seconds.map { $0 > 0 ? min(1, elapsed / $0) : 1 } ?? 0 }

  /// The seconds that are left, if there is a limit.
  var remaining: Double? { seconds.map { $0 - elapsed } }

  /// A budget that starts now, with a share of the time that is left once `reserve` seconds are set aside.
  func part(_ share: Double, reserving reserve: Double = 0) -> TimeBudget {
    TimeBudget(seconds: seconds.map { share * ($0 - elapsed - reserve) })
  }

  /// The examples that `encoder` can read in half of the time: all, or else a sample and a warning.
  func affordable<Example>(
    of corpus: Corpus<Example>, reading encoder: TextEncoder, seed: UInt64
  ) -> (
    corpus: Corpus<Example>, warnings: [Message]
  ) {
    guard let seconds, corpus.count > Self.fewestExamples else { return (corpus, []) }
    let probe = stride(from: 0, to: corpus.count, by: corpus.count / Self.fewestExamples).map {
      String(corpus[$0].plainText.unicodeScalars.prefix(500))
    }
    let clock = TimeBudget(seconds: nil)
    _ = encoder.textVectors(for: probe) { _, _ in }
    let secondsPerByte = clock.elapsed / Double(probe.reduce(0) { $0 + $1.utf8.count + 1 })
    let needed = corpus.reduce(0) { $0 + secondsPerByte * Double($1.plainText.utf8.count + 1) }
    let share = max(seconds / 2 / needed, Double(Self.fewestExamples) / Double(corpus.count))
    guard share < 1 else { return (corpus, []) }
    // A splitter leaves every label on the training side.
    let sample = Splitter(corpus.examples, seed: seed).split(heldOutFraction: 1 - share).training
    let warning: Message = """
      The encoder needs about \(Int(needed.rounded(.up)).counted("second")) to read all \
      \(corpus.count.grouped) examples once, so the model learned from \(sample.count.grouped) of them. \
      Raise \(setting: "seconds") to use more.
      """
    return (corpus.subset(sample), [warning])
  }

  /// How many examples are timed, and the fewest that are kept.
  private static let fewestExamples = 50
}
