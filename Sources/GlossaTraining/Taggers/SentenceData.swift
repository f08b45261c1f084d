import Glossa
import GlossaCorpora
import GlossaEvaluation

/// A tagger's or a lemmatizer's sentences, checked, and divided for the runs that train on them.
struct SentenceData {
  /// The training sentences, then any that were given for validation, then any changed copies. None is empty.
  private(set) var corpus: Corpus<TaggedSentence>
  let trainingCount: Int
  let fingerprint: String
  private(set) var plan: HoldOutPlan
  /// The plan's splits. The last part is the final model's, and learns from every training sentence.
  private(set) var parts: [DataPart]
  let warnings: [Message]
  let dataWarnings: [DataWarning]

  /// Without validation data, a tenth of a large corpus is held out, a small one is cut into folds, and a tiny
  /// one is too small to measure anything on. `holdsOutAll` asks for folds however large the corpus is.
  init(
    training: Corpus<TaggedSentence>, validation: Corpus<TaggedSentence>?,
    answers: (TaggedSentence) -> [String],
    seed: UInt64, holdsOutAll: Bool = false, plan chosen: HoldOutPlan? = nil
  ) throws {
    let data = SeparatedData(training: training, validation: validation, plan: chosen)
    let given = data.validation.map { data.training + $0 } ?? data.training
    for (sentence, location) in zip(given, given.locations)
    where answers(sentence).count != sentence.tokens.count {
      throw GlossaError(
        "the sentence \(sentence.plainText.quoted()) has \(sentence.tokens.count.counted("token")) but "
          + answers(sentence).count.counted("tag"), remedy: "Give one tag a token.", file: location.file,
        line: location.line)
    }
    let kept = given.indices.filter { !given[$0].tokens.isEmpty }
    let count = kept.count { $0 < data.training.count }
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
    plan = chosen ?? HoldOutPlan(corpus, trainingCount: count, design: design, seed: seed)
    let whole = DataPart(training: plan.trainingRows, heldOut: [])
    parts = plan.splits.last?.training == plan.trainingRows ? plan.splits : plan.splits + [whole]
    dataWarnings = data.warnings + plan.warnings
  }

  /// Adds copies of some training sentences as people type in a hurry: in lower case, and with no final mark.
  ///
  /// A tagger that has only seen capitalized names finds almost none without. Copies of an eighth of the
  /// sentences, or of a third in a small corpus, teach it other signs, and cost nothing on well-written text.
  mutating func addRetypedCopies(outsideTag: String) {
    let cases = corpus.prefix(trainingCount).map { LetterCase(of: $0.tokens) }
    let cased = cases.indices.filter { cases[$0] == .mixed }
    guard 10 * cases.count(where: { $0 == .lower }) < cased.count else { return }
    let originals = stride(from: 0, to: cased.count, by: max(3, min(8, cased.count / 500))).map { cased[$0] }
    let copies = originals.map { corpus[$0] }.map { sentence in
      let endsInMark =
        sentence.tags.last == outsideTag && sentence.tokens.last.map(Orthography.isMark) == true
      let count = max(1, sentence.tokens.count - (endsInMark ? 1 : 0))
      return TaggedSentence(
        tokens: sentence.tokens.prefix(count).map { $0.lowercased() },
        tags: Array(sentence.tags.prefix(count)))
    }
    add(copies, of: originals)
  }

  /// Adds changed copies of training sentences. Each is learned wherever its original is, and never held out.
  mutating func add(_ copies: [TaggedSentence], of originals: [Int]) {
    let start = corpus.count
    let positions = Dictionary(grouping: start..<start + copies.count) { originals[$0 - start] }
    var changed = copies[...]
    corpus = corpus + corpus.subset(originals).mapExamples { _ in changed.removeFirst() }
    parts = parts.map {
      DataPart(training: $0.training + $0.training.flatMap { positions[$0] ?? [] }, heldOut: $0.heldOut)
    }
  }

  /// Drops every split but the first, for a model that is too slow to train on each.
  mutating func keepFirstSplit() {
    guard plan.splits.count > 1 else { return }
    plan.keepFirstSplit()
    parts = [parts[0], parts[parts.count - 1]]
  }

  /// The parts that hold sentences out.
  var measuredParts: [DataPart] { parts.filter { !$0.heldOut.isEmpty } }

  /// Judges the held-out sentences, and returns an evaluation for each of the plan's parts.
  ///
  /// - Parameter judge: Judges some of one split's held-out sentences, given their places among those.
  func evaluations(
    startingFrom empty: TaggerEvaluation,
    judge: (_ split: Int, _ places: [Int], inout TaggerEvaluation) throws -> [JudgedExample]
  ) rethrows -> [TaggerEvaluation] {
    let starts = offsets(ofLengths: plan.splits.map(\.heldOut.count))
    return try Parallel.map(plan.parts.count) { part in
      var evaluation = empty
      let answers = try plan.splits.indices.flatMap { split in
        let positions = plan.parts[part].filter((starts[split]..<starts[split + 1]).contains)
        return try judge(split, positions.map { $0 - starts[split] }, &evaluation)
      }
      plan.widenIntervals(of: &evaluation, part: part, answers: answers)
      return evaluation
    }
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

  /// Gives a tagger the summary of the training sentences by which drift is found, if `limit` leaves room.
  func keepSummary(in file: inout ModelFile, estimate: TaggerEvaluation?, within limit: Int?) throws {
    try ReferenceSummary.keep(
      of: corpus.subset(0..<trainingCount), answers: estimate.map { AnswerProfile($0.scorecard) }, in: &file,
      within: limit)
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
