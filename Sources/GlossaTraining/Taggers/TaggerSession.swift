import Glossa
import GlossaCorpora
import GlossaEvaluation

/// One corpus, made ready once, and the steps from a recipe to a tagger.
struct TaggerSession {
  let data: SentenceData
  let trainer: TaggerTrainer
  let monitor: ProgressMonitor
  let scheme: TagScheme
  let problem: TaggingProblem
  let rules: TokenizationRules
  let warnings: [Message]

  init(_ data: SentenceData, trainer: TaggerTrainer, monitor: ProgressMonitor) throws {
    self.data = data
    self.trainer = trainer
    self.monitor = monitor
    let tags = data.corpus.map(\.tags)
    let trainingTags = tags.prefix(data.trainingCount)
    let scheme = TagScheme(
      detectingIn: trainingTags, kind: trainer.schemeKind, outsideTag: trainer.outsideTag)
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
      try TagEncoding(tags, trainingCount: data.trainingCount, scheme: scheme)
    }
    guard encoding.labels.count > 1 else {
      throw GlossaError(
        "every token has the tag \(trainingTags[0][0].quoted()), so there is nothing to learn",
        remedy:
          "Check that \(setting: "tagColumn") names the tags, and that some tokens are tagged otherwise.",
        file: data.corpus.name)
    }
    let vectors = try trainer.encoder.map {
      try TokenVectors(of: data.corpus.map(\.tokens), encoder: $0, monitor: monitor)
    }
    self.scheme = scheme
    self.rules = rules
    problem = TaggingProblem(features: features, tags: encoding, vectors: vectors)
    let coverage = trainer.encoder?.coverageWarning(for: data.corpus.map(\.plainText))
    warnings =
      data.warnings
      + [Self.warning(about: data, in: scheme), coverage].compactMap { $0.map(Message.init(text:)) }
  }

  /// Says so if some sentences' tags do not follow the scheme.
  private static func warning(about data: SentenceData, in scheme: TagScheme) -> String? {
    let faulty = (0..<data.trainingCount).filter { !scheme.isWellFormed(data.corpus[$0].tags) }
    return faulty.first.map {
      "the tags of \(faulty.count.counted("sentence")) do not follow the scheme (\(scheme)), first at "
        + "\(data.corpus.locations[$0]); a tag that cannot continue a span was read as starting one"
    }
  }

  /// Trains a learner for each of `parts`, and makes them ready to be packed.
  func fit(_ recipe: TaggerRecipe, on parts: [DataPart], stage: String) throws -> [TaggerPacker] {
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
    return Parallel.map(parts.count) {
      TaggerPacker(learners[$0], part: parts[$0], temperature: temperature, session: self, record: record)
    }
  }

  /// The last part's file, and how all the parts' taggers do on the sentences that they held out.
  func models(of packers: [TaggerPacker], within budget: ScorerPacker.Budget) throws -> (
    file: ModelFile, evaluation: TaggerEvaluation
  ) {
    let results = try Parallel.map(packers.count) { index in
      let tagger = try WordTagger(file: packers[index].file(within: budget))
      let heldOut = packers[index].part.heldOut
      let batch = data.corpus.subset(heldOut)
      let vectors = problem.vectors?.rows(of: heldOut.map(problem.features.tokens(of:)))
      var evaluation = tagger.emptyEvaluation
      let predictions = tagger.predictions(
        for: batch.map { SegmentedText(tokens: $0.tokens) }, vectors: vectors)
      try tagger.judge(batch, predictions: predictions, into: &evaluation)
      return (file: tagger.file, evaluation: evaluation)
    }
    return (results[results.count - 1].file, TaggerEvaluation(merging: results.map(\.evaluation)))
  }

  func outcome(of recipe: TaggerRecipe, notes: [Message]) throws -> TrainingOutcome<WordTagger> {
    let packers = try fit(recipe, on: data.parts, stage: "Training")
    try monitor.report("Measuring")
    var (file, evaluation) = try models(of: packers, within: .init())
    var notes: [Message] = ["Tag scheme: \(scheme)."] + notes
    if let limit = trainer.maximumSize, file.byteCount + ScorerPacker.roomForMetadata > limit {
      let fullSize = file.byteCount
      let full = evaluation.scorecard.headline
      (file, evaluation) = try models(of: packers, within: packers[packers.count - 1].budget(forSize: limit))
      let cost =
        " took held-out \(full.metric.name) from \(full.estimate.value.asPercentage) to \(evaluation.scorecard.headline.estimate.value.asPercentage)"
      notes.append(
        "Pruning from \(fullSize.asFileSize) to \(file.byteCount.asFileSize)\(data.hasHeldOutData ? cost : " has an unmeasured cost")."
      )
    }
    let validation = data.hasHeldOutData ? evaluation : nil
    file.training.validation = validation?.summary(source: data.plan.source)
    return TrainingOutcome(
      model: try WordTagger(file: file), validation: validation, notes: notes, warnings: warnings)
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
