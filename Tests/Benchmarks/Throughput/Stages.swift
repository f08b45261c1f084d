import Glossa
import GlossaCorpora
import GlossaTraining

/// Trains a default classifier, and tells how many seconds each stage took, in order.
func timeStages(training file: URL, writing model: URL) throws -> JSONValue {
  let starts = Locked<[(stage: String, time: ContinuousClock.Instant)]>([])
  @Sendable func enter(_ stage: String) {
    starts.withLock { if $0.last?.stage != stage { $0.append((stage, .now)) } }
  }
  enter("Reading the file")
  let corpus = try Corpus<LabeledText>(contentsOf: file)
  enter("Checking and splitting")
  let classifier = try ClassifierTrainer().outcome(on: corpus, monitor: ProgressMonitor { enter($0.stage) })
    .model
  enter("Writing")
  try classifier.write(to: model)
  enter("")
  let times = starts.withLock { $0 }
  let seconds = zip(times, times.dropFirst()).map {
    JSONValue.Member($0.stage, JSONValue(($1.time - $0.time) / .seconds(1)))
  }
  let tokenizer = Tokenizer(markup: .html)
  return [
    "seconds": .object(seconds),
    "words": JSONValue(corpus.reduce(0) { $0 + tokenizer.tokens(in: $1.text).count }),
    "entries": JSONValue(
      corpus.reduce(0) { $0 + (classifier.scorer.features?.features(of: $1.text).count ?? 0) }),
  ]
}
