import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains and measures a linear classifier within a budget of memory, on examples that wait on disk.
package struct StreamedTraining {
  /// The examples, and the parts that came with them.
  package struct Data {
    package var training: SpooledCorpus
    package var validation: SpooledCorpus?
    package var test: SpooledCorpus?

    package init(training: SpooledCorpus) { self.training = training }
  }

  /// What measuring a model on the test examples found.
  package struct Measurement {
    package let evaluation: ClassifierEvaluation
    /// What the test examples, or a sample of them, share with the training data.
    package var overlap: Overlap?
    /// The figures on that sample, if the test examples were too many to look at all.
    package var sample: Scorecard?
    /// The figures on the others of those.
    package var withoutOverlap: Scorecard?
  }

  private let trainer: ClassifierTrainer
  private let data: Data
  private let monitor: ProgressMonitor
  private let plan: MemoryPlan
  private let usualRecipe: TermRecipe
  private var division: SpoolDivision

  /// - Throws: `GlossaError` if the budget is too small, naming the least that would do.
  package init(_ trainer: ClassifierTrainer, data: Data, budget: Int, monitor: ProgressMonitor) throws {
    try trainer.check()
    self.trainer = trainer
    self.data = data
    self.monitor = monitor
    let training = data.training
    let sample = try Self.sample(of: training, where: Array(repeating: true, count: training.count)).map(
      \.text)
    let sampleSize = Double(max(1, sample.reduce(0) { $0 + $1.utf8.count }))
    let (recipe, wordCount) = try trainer.usualRecipe(
      sample: sample, share: sampleSize / Double(training.textByteCount))
    usualRecipe = recipe
    let parts = [training, data.validation, data.test].compactMap { $0 }
    let corpus = MemoryPlan.Corpus(
      rowCount: parts.reduce(0) { $0 + $1.count }, byteCount: parts.reduce(0) { $0 + $1.textByteCount },
      longestText: parts.reduce(0) { max($0, $1.longestText) }, labelCount: training.labelCount,
      columnCount: training.labelCount == 2 && !training.isMultiLabel ? 1 : training.labelCount,
      wordTermRate: Double(wordCount * (recipe.terms.settings.wordGrams?.upperBound ?? 1)) / sampleSize,
      characterTermRate: Double(recipe.terms.settings.characterGrams?.count ?? 0))
    let recipes = trainer.shortlist(
      around: recipe, labelCount: training.labelCount, isMultiLabel: training.isMultiLabel)
    // Labels that are really ids would otherwise be taken for a lack of memory.
    if training.labelCount < 2 || 10 * training.labelCount > 9 * training.count
      || training.labelCount > WeightMatrix.maximumColumnCount
    {
      _ = try Self.survey(training, where: { _ in true }, monitor: monitor)
    }
    plan = try MemoryPlan(
      budget: budget, corpus: corpus, recipes: recipes, shrinks: trainer.maximumSize != nil,
      otherSize: 3 * (trainer.lemmatizer?.component.byteCount ?? 0))
    if budget > SystemMemory.room.byteCount {
      try MemoryWatch(trainer).add(
        rowCount: corpus.rowCount, byteCount: corpus.byteCount, name: training.header.name)
    }
    division = SpoolDivision(training, windowSize: plan.windowRowCount, seed: trainer.seed, monitor: monitor)
    releaseFreedMemory()
  }

  /// How many threads can train with every example in memory and stay within the budget, if any can.
  package var inMemoryThreadCount: Int? { plan.inMemoryThreadCount }

  /// The most threads to train from disk with.
  package var threadCount: Int { plan.threadCount }

  /// Sets a share of the examples aside for testing, and returns how many those are.
  package mutating func setAside(testFraction: Double) throws -> Int {
    try division.setAside(testFraction: testFraction)
    return division.roles.count { $0 == .test }
  }

  /// The problems of the training data that matter, or `nil` if it is too large to look for them.
  package func audit() throws -> [DataWarning]? {
    guard data.training.count + (data.test?.count ?? 0) <= 3 * plan.windowRowCount else { return nil }
    defer { releaseFreedMemory() }
    try monitor.report("Checking the examples")
    return try data.training.withTextsOnDisk(division.roles.indices.filter { division.roles[$0] != .test }) {
      training in
      guard let test = data.test else {
        return CorpusAudit(training, test: nil, seekingCopies: false).seriousProblems
      }
      return try test.withTextsOnDisk(Array(0..<test.count)) {
        CorpusAudit(training, test: $0, seekingCopies: false).seriousProblems
      }
    }
  }

  /// Trains on all but the test examples.
  package func outcome() throws -> TrainingOutcome<TextClassifier> {
    var division = division
    let training = data.training
    let (census, fingerprint) = try Self.survey(
      training, where: { division.roles[$0] != .test }, monitor: monitor)
    var warnings: [DataWarning] = []
    let (heldOut, holdOutPlan) =
      try validationExamples(census, warnings: &warnings) ?? heldOutExamples(census, division: &division)
    var task = try ClassificationTask(
      heldOut: heldOut, plan: holdOutPlan, census: census, classWeights: trainer.classWeights,
      seed: trainer.seed)
    task.threshold = trainer.threshold
    var notes: [Message] =
      task.isMultiLabel ? ["Some texts have several labels, so the model can give several."] : []
    let recipes = trainer.shortlist(
      around: usualRecipe, labelCount: task.labels.count, isMultiLabel: task.isMultiLabel)
    let learned = try StreamedLearner(
      options: trainer, division: division, census: census, task: task, recipes: recipes, plan: plan,
      monitor: monitor
    ).learn(noting: &notes)
    releaseFreedMemory()
    var file = try trainer.classifier(
      learned.choice, weights: learned.weights, extractor: learned.extractor, fingerprint: fingerprint,
      textColumns: training.header.textColumns
    ).file
    try ReferenceSummary.keep(
      of: Self.sample(of: training, where: division.roles.map { $0 != .test }),
      answers: learned.choice.estimate.map { AnswerProfile($0.scorecard) }, in: &file,
      within: trainer.maximumSize)
    return TrainingOutcome(
      model: try TextClassifier(file: file), validation: learned.choice.estimate, notes: notes,
      dataWarnings: warnings + division.warnings)
  }

  /// Makes the test examples training examples.
  package mutating func takeInTestExamples() throws {
    if let test = data.test { try data.training.append(contentsOf: test) }
    division = SpoolDivision(
      data.training, windowSize: plan.windowRowCount, seed: trainer.seed, monitor: monitor)
  }

  /// Measures a model on the test examples, a batch at a time.
  package func measure(_ model: TextClassifier) throws -> Measurement {
    releaseFreedMemory()
    let test = data.test ?? data.training
    let isTest =
      data.test == nil ? division.roles.map { $0 == .test } : Array(repeating: true, count: test.count)
    let whole = try evaluation(of: model, on: test) { isTest[$0] }
    var measurement = Measurement(evaluation: whole)
    // A split of one window has kept all near-copies together.
    guard data.test != nil || !division.hasOneWindow else { return measurement }
    var search = division
    search.windowSize = max(1000, plan.windowRowCount(besides: model.file.byteCount))
    let probes = SpoolDivision.sample(search.windowSize / 3, where: isTest, seed: trainer.seed)
    let overlap = try search.overlap(of: probes, in: test)
    guard !overlap.isEmpty else { return measurement }
    measurement.overlap = overlap
    if probes.count < whole.exampleCount {
      measurement.sample = try evaluation(of: model, on: test, where: Set(probes).contains).scorecard
    }
    let others = Set(probes).subtracting(overlap.heldOutRows.map { probes[$0] })
    if !others.isEmpty {
      measurement.withoutOverlap = try evaluation(of: model, on: test, where: others.contains).scorecard
    }
    return measurement
  }

  private func evaluation(of model: TextClassifier, on test: SpooledCorpus, where isChosen: (Int) -> Bool)
    throws
    -> ClassifierEvaluation
  {
    defer { releaseFreedMemory() }
    var evaluation = model.emptyEvaluation
    var sample = GroupSample<LabeledText, JudgedExample>()
    var room = plan.windowRowCount(besides: model.file.byteCount) / 2
    try test.forEachBatch(where: isChosen) { rows, batch in
      try monitor.report("Measuring", rows[0], of: test.count)
      let answers = model.judge(batch, into: &evaluation)
      if room > 0 { sample.add(batch, answers: answers) }
      room -= batch.count + batch.examples.reduce(0) { $0 + $1.text.utf8.count } / 1000
    }
    evaluation.countGroups(in: sample)
    return evaluation
  }

  /// As many of the validation examples as fit, but for those that the training data has too.
  private func validationExamples(_ census: LabelCensus, warnings: inout [DataWarning]) throws -> (
    Corpus<LabeledText>, HoldOutPlan
  )? {
    guard let validation = data.validation else { return nil }
    let limit = min(plan.heldOutLimit, plan.windowRowCount / 3)
    var rows = SpoolDivision.sample(
      limit, where: Array(repeating: true, count: validation.count), seed: trainer.seed)
    let source = rows.count < validation.count ? "a sample of the validation data" : "the validation data"
    if case let overlap = try division.overlap(of: rows, in: validation), !overlap.isEmpty {
      let shared = Set(overlap.heldOutRows)
      rows = rows.indices.filter { !shared.contains($0) }.map { rows[$0] }
      let consequence: Message =
        rows.isEmpty
        ? "; part of the training data is held out instead"
        : "; only the others choose settings and give the estimate"
      warnings.append(overlap.warning(part: "validation", consequence: consequence))
    }
    guard !rows.isEmpty else { return nil }
    let corpus = try validation.corpus(of: rows)
    return (
      corpus, HoldOutPlan(groups: ExampleGroups(corpus.examples).numbers, source: source, learnedShare: 1)
    )
  }

  private func heldOutExamples(_ census: LabelCensus, division: inout SpoolDivision) throws -> (
    Corpus<LabeledText>, HoldOutPlan
  ) {
    let (rows, groups) = census.heldOutCount == 0 ? ([], []) : try division.holdOut(atMost: plan.heldOutLimit)
    // One large group may bring in far more than was asked for.
    let kept = SpoolDivision.sample(plan.heldOutLimit, where: rows.map { _ in true }, seed: trainer.seed)
    let share = Double(division.roles.count { $0 == .training }) / Double(census.exampleCount)
    return (
      try data.training.corpus(of: kept.map { rows[$0] }),
      HoldOutPlan(groups: kept.map { groups[$0] }, source: "held-out training data", learnedShare: share)
    )
  }

  /// Counts the labels, checks that they can be learned, and takes the fingerprint.
  private static func survey(_ data: SpooledCorpus, where isChosen: (Int) -> Bool, monitor: ProgressMonitor)
    throws
    -> (LabelCensus, fingerprint: String)
  {
    var census = LabelCensus()
    var fingerprint = DataFingerprint()
    try data.forEachBatch(where: isChosen) { rows, batch in
      try monitor.report("Counting labels", rows[0], of: data.count)
      census.add(batch.examples)
      fingerprint.add(batch)
    }
    try census.checkTrainable(name: data.header.name, labelColumn: data.header.labelColumn)
    return (census, fingerprint.text)
  }

  /// At most 5,000 random examples, of about two megabytes in all.
  private static func sample(of data: SpooledCorpus, where isEligible: [Bool]) throws -> Corpus<LabeledText> {
    let count = max(1, min(5000, Int(2e6 * Double(data.count) / Double(max(1, data.textByteCount)))))
    return try data.corpus(of: SpoolDivision.sample(count, where: isEligible, seed: 0))
  }
}
