import Glossa
import GlossaCorpora
import GlossaEvaluation

extension TaggerEvaluation {
  /// The evaluations of one or more parts, as one.
  init(merging parts: [TaggerEvaluation]) { self = parts.dropFirst().reduce(into: parts[0]) { $0.add($1) } }
}

/// A tagger's or a lemmatizer's sentences, checked, and divided for the runs that train on them.
struct SentenceData {
  /// The training sentences, then any that were given for validation. None is empty.
  let corpus: Corpus<TaggedSentence>
  let trainingCount: Int
  let fingerprint: String
  let plan: HoldOutPlan
  /// The plan's splits. The last part is the final model's, and learns from every training sentence.
  let parts: [DataPart]
  let warnings: [Message]

  /// Without validation data, a tenth of a large corpus is held out, a small one is cut into folds, and a tiny
  /// one is too small to measure anything on. `holdsOutAll` asks for folds however large the corpus is.
  init(
    training: Corpus<TaggedSentence>, validation: Corpus<TaggedSentence>?,
    answers: (TaggedSentence) -> [String],
    seed: UInt64, holdsOutAll: Bool = false
  ) throws {
    let given = validation.map { training + $0 } ?? training
    for (sentence, location) in zip(given, given.locations)
    where answers(sentence).count != sentence.tokens.count {
      throw GlossaError(
        "the sentence \(sentence.plainText.quoted()) has \(sentence.tokens.count.counted("token")) but "
          + answers(sentence).count.counted("tag"), remedy: "Give one tag a token.", file: location.file,
        line: location.line)
    }
    let kept = given.indices.filter { !given[$0].tokens.isEmpty }
    let count = kept.count { $0 < training.count }
    guard count > 0 else {
      throw GlossaError(
        "there are no sentences to train on", remedy: "Give sentences of tokens and tags.",
        file: training.name)
    }
    corpus = kept.count == given.count ? given : given.subset(kept)
    trainingCount = count
    fingerprint = training.fingerprint
    warnings =
      kept.count == given.count
      ? [] : ["left out \((given.count - kept.count).counted("sentence")) with no tokens"]

    let design: HoldOutPlan.Design =
      if count < 20 { .nothing } else if count < 1000 || holdsOutAll { .folds(5) } else {
        .share(min(0.1, 3000 / Double(count)))
      }
    plan = HoldOutPlan(corpus, trainingCount: count, design: design, seed: seed)
    let whole = DataPart(training: plan.trainingRows, heldOut: [])
    parts = plan.splits.last?.training == plan.trainingRows ? plan.splits : plan.splits + [whole]
  }

  var hasHeldOutData: Bool { !plan.isEmpty }

  /// Finds the features, and on another core learns the tokenization and does `other`.
  func prepare<Other>(
    templates: [FeatureTemplate], gazetteer: TermList?, scheme: TagScheme, monitor: ProgressMonitor,
    and other: () throws -> Other
  ) throws -> (features: FeatureCorpus, rules: TokenizationRules, other: Other) {
    let (features, (result, rules)) = try Parallel.both(
      {
        try FeatureCorpus(corpus.map(\.tokens), templates: templates, gazetteer: gazetteer, monitor: monitor)
      },
      { (try other(), TokenizationRules(learningFrom: Array(corpus.prefix(trainingCount)), scheme: scheme)) })
    return (features, rules, result)
  }

  /// The record of a model that learned from the training sentences.
  func record(algorithm: String, options: JSONValue, recipe: JSONValue, summary: String, labelCounts: [Int])
    -> TrainingRecord
  {
    TrainingRecord(
      algorithm: algorithm, options: options, recipe: recipe, summary: summary, exampleCount: trainingCount,
      labelCounts: labelCounts, dataFingerprint: fingerprint)
  }
}
