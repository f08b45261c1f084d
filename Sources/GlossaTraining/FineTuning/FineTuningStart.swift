import Glossa
import GlossaCorpora

/// What every fine-tuning trainer settles before it learns: the clock, the encoder, and the examples that there is
/// time to read.
struct FineTuningStart<Example: CorpusExample> {
  let time: TimeBudget
  let encoder: TunableEncoder
  private(set) var corpus: Corpus<Example>
  private(set) var warnings: [Message] = []

  /// - Parameter plan: One that was made for these very examples, which must then stay as they are.
  init(
    _ corpus: Corpus<Example>, options: FineTuningOptions, encoder: TextEncoder?, tuning: Tuning?,
    plan: HoldOutPlan?, seed: UInt64
  ) throws {
    time = TimeBudget(seconds: options.seconds)
    self.encoder = try options.checked(encoder, tuning: tuning)
    self.corpus = corpus
    guard plan == nil else { return }
    (self.corpus, warnings) = time.affordable(of: corpus, reading: self.encoder.whole, seed: seed)
  }
}
