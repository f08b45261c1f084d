import Glossa
import GlossaCorpora
import GlossaEvaluation

/// One corpus, made ready once, and the steps from a recipe to a tagger.
struct TaggerSession {
  let data: SentenceData
  let trainer: TaggerTrainer
  let monitor: ProgressMonitor
  let scheme: TagScheme
  var problem: TaggingProblem
  var rules: TokenizationRules
  let orthography: Orthography
  /// The encoder as the model will hold it, if there is one and the model's size is limited.
  let fitted: FittedEncoder?
  let warnings: [Message]

  /// - Parameters:
  ///   - known: The scheme of the tags, if it is not to be detected.
  ///   - otherTaggings: Taggings besides the data's that the tagger must be able to give.
  init(
    _ given: SentenceData, trainer: TaggerTrainer, scheme known: TagScheme? = nil,
    otherTaggings: [[String]] = [],
    fineTuning: FineTuningOptions? = nil, monitor: ProgressMonitor
  ) throws {
    var data = given
    let trainingTags = data.corpus.prefix(data.trainingCount).map(\.tags)
    let scheme =
      known ?? TagScheme(detectingIn: trainingTags, kind: trainer.schemeKind, outsideTag: trainer.outsideTag)
    orthography = Orthography(
      learningFrom: data.corpus.prefix(data.trainingCount).map(\.tokens), hidesMarks: scheme.marksSpans)
    data.addRetypedCopies(outsideTag: scheme.outsideTag)
    let copyStart = data.corpus.count
    data.addCopies(with: trainer.guide?.values ?? [], scheme: scheme, seed: trainer.seed)
    let tags = data.corpus.map(\.tags)
    self.data = data
    self.trainer = trainer
    self.monitor = monitor
    if let tag = trainer.outsideTag, !trainingTags.joined().contains(tag) {
      throw GlossaError(
        "no token has the outside tag \(tag.quoted())",
        remedy: "The tags are \(Set(trainingTags.joined()).sorted().listed()).", file: data.corpus.name)
    }
    let isTopical =
      scheme.marksSpans && trainingTags.joined().count <= 12 * trainingTags.count
    let (features, rules, encoding) = try data.prepare(
      templates: .standard + (isTopical ? .topical : []) + (trainer.gazetteer == nil ? [] : .listed),
      gazetteer: trainer.gazetteer?.terms, scheme: scheme, monitor: monitor
    ) {
      try TagEncoding(
        tags, trainingCount: data.trainingCount, scheme: scheme,
        others: otherTaggings + tags.dropFirst(copyStart))
    }
    guard encoding.labels.count > 1 else {
      throw GlossaError(
        "every token has the tag \(trainingTags[0][0].quoted()), so there is nothing to learn",
        remedy:
          "Check that \(setting: "tagColumn") names the tags, and that some tokens are tagged otherwise.",
        file: data.corpus.name)
    }
    features.sortByFrequency()
    fitted = try trainer.fittedEncoder(
      for: data, problem: TaggingProblem(features: features, tags: encoding, vectors: nil),
      beside: [rules, orthography], tuning: fineTuning)
    let encoder = fitted?.frozen ?? trainer.encoder
    let vectors = try encoder.map {
      try TokenVectors(of: data.corpus.map(\.tokens), encoder: $0, monitor: monitor)
    }
    self.scheme = scheme
    self.rules = rules
    problem = TaggingProblem(features: features, tags: encoding, vectors: vectors)
    let coverage = trainer.encoder?.coverageWarning(for: given.corpus.map(\.plainText))
    warnings =
      data.warnings + (fitted?.warnings ?? [])
      + [Self.warning(about: data, in: scheme), coverage].compactMap { $0.map(Message.init(text:)) }
  }

  /// What was detected, and what the encoder gave up.
  var notes: [Message] { ["Tag scheme: \(scheme)."] + (fitted?.notes ?? []) }

  /// Says so if some sentences' tags do not follow the scheme.
  private static func warning(about data: SentenceData, in scheme: TagScheme) -> String? {
    let faulty = (0..<data.trainingCount).filter { !scheme.isWellFormed(data.corpus[$0].tags) }
    return faulty.first.map {
      "the tags of \(faulty.count.counted("sentence")) do not follow the scheme (\(scheme)), first at "
        + "\(data.corpus.locations[$0]); a tag that cannot continue a span was read as starting one"
    }
  }

  /// A learner for each of some parts, once training has ended.
  struct Fit {
    let learners: [any SequenceLearner]
    let temperature: Float
    let record: TrainingRecord
  }

  /// Trains a learner for each of `parts`, and makes them ready to be packed.
  func fit(_ recipe: TaggerRecipe, on parts: [DataPart], stage: String) throws -> [TaggerPacker] {
    packers(of: try learn(recipe, on: parts, stage: stage), on: parts)
  }

  func learn(_ recipe: TaggerRecipe, on parts: [DataPart], stage: String) throws -> Fit {
    let generator = SeededGenerator(seed: trainer.seed)
    let isPerceptron = recipe.algorithm == .perceptron
    let learners = parts.map { _ -> any SequenceLearner in
      isPerceptron
        ? PerceptronLearner(problem, recipe: recipe, generator: generator)
        : CRFLearner(problem, recipe: recipe, generator: generator)
    }
    // A perceptron's weights keep swinging, so a sentence that it got right may need it again at once.
    let loop = EpochLoop(
      features: problem.features, fixedCount: trainer.passCount,
      longestRest: isPerceptron ? 0 : 3, seed: trainer.seed, monitor: monitor)
    let passCount = try loop.run(learners, on: parts, stage: stage)
    let temperature = fittedTemperature(of: learners, on: parts)
    let record = try record(of: recipe, passCount: passCount, temperature: temperature)
    return Fit(learners: learners, temperature: temperature, record: record)
  }

  func packers(of fit: Fit, on parts: [DataPart]) -> [TaggerPacker] {
    Parallel.map(parts.count) {
      TaggerPacker(
        fit.learners[$0], part: parts[$0], temperature: fit.temperature, session: self, record: fit.record)
    }
  }

  /// The last packer's file, and how the taggers do on the sentences that they held out, part by part.
  ///
  /// - Parameter vectors: The held-out words' vectors, for one packer whose encoder is not the session's.
  func models(
    of packers: [TaggerPacker], within budget: ScorerPacker.Budget, vectors: StoredArray<Float>? = nil
  ) throws -> (
    file: ModelFile, evaluations: [TaggerEvaluation]
  ) {
    let results = try Parallel.map(packers.count) { index in
      let tagger = try WordTagger(file: packers[index].file(within: budget))
      let heldOut = packers[index].part.heldOut
      let predictions = tagger.predictions(
        for: heldOut.map(segments(ofHeldOut:)),
        vectors: vectors ?? problem.vectors?.rows(of: heldOut.map(problem.features.tokens(of:))))
      return (tagger: tagger, predictions: predictions)
    }
    let evaluations = try data.evaluations(startingFrom: results[0].tagger.emptyEvaluation) {
      split, places, evaluation in
      try results[split].tagger.judge(
        data.corpus.subset(places.map { packers[split].part.heldOut[$0] }),
        predictions: places.map { results[split].predictions[$0] }, into: &evaluation)
    }
    return (results[results.count - 1].tagger.file, evaluations)
  }

  private func segments(ofHeldOut row: Int) -> SegmentedText {
    SegmentedText(tokens: data.corpus[row].tokens).allowing(trainer.guide?.allowedSlots[row])
  }

  /// - Parameter tuned: What tuning found, if it chose the recipe.
  func outcome(of recipe: TaggerRecipe, tuned: Search<TaggerRecipe>.Choice<TaggerTrial>?) throws
    -> TrainingOutcome<WordTagger>
  {
    // The learners wait for each other after every pass, which leaves time for this.
    let summary = Chore { [sentences = data.corpus.examples, count = data.trainingCount, rules] in
      ReferenceSummary.Draft(of: count, rules: rules) { sentences[$0].text ?? sentences[$0].plainText }
    }
    summary.start()
    let packers = try fit(recipe, on: data.parts, stage: "Training")
    try monitor.report("Measuring")
    var (file, parts) = try models(of: packers, within: .init())
    var estimate = parts.isEmpty ? nil : tuned?.estimate ?? TaggerEvaluation(merging: parts)
    var source = data.plan.source
    var notes = notes + (tuned?.notes ?? [])
    if let limit = trainer.maximumSize, file.byteCount + ScorerPacker.roomForMetadata > limit {
      let fullSize = file.byteCount
      (file, parts) = try models(of: packers, within: packers[packers.count - 1].budget(forSize: limit))
      var cost = "has an unmeasured cost"
      if let full = estimate?.scorecard.headline {
        let pruned = TaggerEvaluation(merging: parts)
        let after = pruned.scorecard.headline.estimate.value
        cost =
          "took held-out \(full.metric.name) from \(full.estimate.value.asPercentage) to \(after.asPercentage)"
        estimate = pruned
      }
      if let count = tuned?.tuningCount { source += ", which also chose among \(count.counted("recipe"))" }
      notes.append("Pruning from \(fullSize.asFileSize) to \(file.byteCount.asFileSize) \(cost).")
    }
    file.training.validation = estimate?.summary(source: source)
    summary.value?.keep(
      answers: estimate.map { AnswerProfile($0.scorecard) }, in: &file, within: trainer.maximumSize)
    return TrainingOutcome(
      model: try WordTagger(file: file), validation: estimate, notes: notes, warnings: warnings,
      dataWarnings: data.dataWarnings)
  }

  private func record(of recipe: TaggerRecipe, passCount: Int, temperature: Float) throws -> TrainingRecord {
    var chosen = try JSONValue(encoding: recipe)
    chosen["passes"] = JSONValue(passCount)
    chosen["temperature"] = JSONValue(temperature)
    let name =
      trainer.encoder.map { "a CRF over \($0.name)" } ?? (recipe.algorithm == .crf ? "a CRF" : "a perceptron")
    var record = data.record(
      algorithm: recipe.algorithm.rawValue, options: try JSONValue(encoding: trainer.options), recipe: chosen,
      summary: "\(name) in \(passCount.counted("pass", plural: "passes"))",
      labelCounts: problem.tags.labelCounts)
    record.parent = trainer.parent?.fingerprint
    return record
  }
}
