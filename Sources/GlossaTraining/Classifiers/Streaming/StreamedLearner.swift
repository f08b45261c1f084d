import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Counts terms, chooses a linear recipe and fits it, with one block of the examples in memory at a time.
struct StreamedLearner {
  let options: ClassifierTrainer
  let division: SpoolDivision
  let census: LabelCensus
  let task: ClassificationTask
  let recipes: [LinearRecipe]
  let plan: MemoryPlan
  let monitor: ProgressMonitor

  struct Learned {
    let choice: ClassifierTrainer.RecipeChoice
    let weights: LinearWeights
    let extractor: FeatureExtractor
  }

  private var terms: TermRecipe.Terms { recipes[0].features.terms }
  private var rules: WordReader.Rules { WordReader.Rules(terms.settings, lemmatizer: options.lemmatizer) }

  func learn(noting notes: inout [Message]) throws -> Learned {
    guard let limit = options.maximumSize else {
      return try learn(recipes, from: encode(over: findVocabulary(noting: &notes)))
    }
    let reserve = TermBudget.headerSize(naming: task.labels + terms.settings.stopWords)
    // With many labels a sparse row of a few dozen weights serves better than fewer, dense rows.
    let rowSize = min(LinearWeights.Collector.denseRowSize(columnCount: census.columnCount), 56)
    let budget = TermBudget(
      limit: limit, reserve: reserve + (options.lemmatizer?.component.byteCount ?? 0), rowSize: rowSize,
      labelCount: task.labels.count)
    let kept: Vocabulary
    let recipe: LinearRecipe
    let before: Scorecard.Figure?
    var note: String
    do {
      let store = try encode(over: findVocabulary(noting: &notes))
      let full = try learn(recipes, from: store)
      let size = full.weights.component(features: full.extractor).byteCount + reserve
      guard size > limit else {
        notes.append("The model fits \(limit.asFileSize) as it is.")
        return full
      }
      recipe = full.choice.recipe
      before = full.choice.estimate?.scorecard.headline
      kept = try budget.largestPart(of: store.vocabulary, ranking: ranking(by: recipe, in: store))
      note = "To go from \(size.asFileSize) to \(limit.asFileSize), the model keeps "
      note += "\(kept.count.grouped) of \(store.featureCount.counted("feature"))."
    }
    let small = try learn(
      [recipe], from: encode(over: kept), budget: limit - budget.size(with: kept) + kept.count * rowSize)
    if let before, let after = small.choice.estimate?.scorecard.headline {
      note +=
        " Held-out \(after.metric.name) goes from \(before.estimate.value.asPercentage) to \(after.estimate.value.asPercentage)."
    }
    notes.append(Message(text: note))
    return small
  }

  /// Calls `body` with the rows and the examples of each block.
  ///
  /// A block is made of short runs of rows from all over the corpus, which may well be sorted by label.
  private func forEachBlock(stage: String, _ body: ([Int], [LabeledText]) throws -> Void) throws {
    let data = division.data
    let runLength = max(1, min(16, 16_000 * data.count / data.byteCount(of: 0..<data.count)))
    var runs = stride(from: 0, to: data.count, by: runLength).map(UInt32.init)
    var generator = SeededGenerator(seed: task.seed, stream: 2)
    generator.shuffle(&runs)
    // Blocks of one size, since a small last one would pull the bias about.
    let whole = plan.size(ofRows: data.count, bytes: data.byteCount(of: 0..<data.count))
    let blockSize = whole / (whole / plan.blockSize + 1) + 1
    var rows: [Int] = []
    var size = 0
    for (index, start) in runs.enumerated() {
      for row in Int(start)..<min(data.count, Int(start) + runLength) {
        size += plan.size(ofRows: 1, bytes: data.byteCount(of: row..<row + 1))
        if division.roles[row] != .test { rows.append(row) }
      }
      guard size >= blockSize || index == runs.count - 1, !rows.isEmpty else { continue }
      try monitor.report(stage, index, of: runs.count)
      rows.sort()
      try body(rows, data.corpus(of: rows).examples)
      rows = []
      size = 0
    }
    releaseFreedMemory()
  }

  private func findVocabulary(noting notes: inout [Message]) throws -> Vocabulary {
    var table = TermTable(byteLimit: plan.termTableSize)
    let rules = rules
    try forEachBlock(stage: "Finding terms") { _, examples in
      try table.add(CountedTerms(of: examples.map(\.text), rules: rules))
    }
    let limit = min(plan.featureLimit, terms.vocabularySize ?? .max)
    let found = table.takeTerms().commonest(limit, minimumCount: terms.minimumCount)
    releaseFreedMemory()
    if table.isLossy || found.count == plan.featureLimit + 2 {
      notes.append(
        "To stay within \(plan.budget.asFileSize), the rarest terms were left out. The model has \(found.count.counted("feature"))."
      )
    }
    let vocabulary = found.vocabulary
    try vocabulary.checkHasTerms(file: task.corpus.name)
    return vocabulary
  }

  private func encode(over vocabulary: Vocabulary) throws -> BlockStore {
    releaseFreedMemory()
    var store = try BlockStore(vocabulary: vocabulary)
    let rules = rules
    try forEachBlock(stage: "Counting terms") { rows, examples in
      try store.append(
        CountBlock(
          texts: examples.map(\.text), targets: census.targets(of: examples),
          isWithheld: { division.roles[rows[$0]] == .withheld }, vocabulary: vocabulary, rules: rules))
    }
    return store
  }

  private func fit(_ store: BlockStore, isTrial: Bool, stage: String) -> BlockFit {
    let hidden = isTrial ? store.tally.counts.count { $0.x > 0 && $0.y < terms.minimumCount } : 0
    return BlockFit(
      store: store, task: task, isTrial: isTrial, knownFeatureCount: store.featureCount - hidden,
      byteLimit: plan.stripBudget(featureCount: store.featureCount), monitor: monitor, stage: stage)
  }

  /// - Parameter budget: The most bytes for the weights, if the file's size is bounded.
  private func learn(_ recipes: [LinearRecipe], from store: BlockStore, budget: Int? = nil) throws -> Learned
  {
    let choice = try options.choice(among: recipes, for: task) { try heldOutScores(of: $0, in: store) }
    releaseFreedMemory()
    let recipe = choice.recipe
    var packer = StripPacker(
      featureCount: store.featureCount, columnCount: census.columnCount,
      budget: min(budget ?? .max, plan.weightBudget(featureCount: store.featureCount)),
      isSparse: recipe.solver(for: task, isFinal: true) is NaiveBayesSolver)
    try fit(store, isTrial: false, stage: "Fitting the model").fit([recipe]) { _, _, strip in
      packer.take(strip)
    }
    let scaling = store.tally.scaling(for: recipe.features, textCount: store.rowCount)
    return Learned(
      choice: choice, weights: packer.weights,
      extractor: FeatureExtractor(rules: rules, vocabulary: store.vocabulary, scaling: scaling))
  }

  private func heldOutScores(of recipes: [LinearRecipe], in store: BlockStore) throws -> [MutableBuffer<
    Float
  >] {
    let block = CountBlock(
      texts: task.texts, targets: task.targets, isWithheld: { _ in true }, vocabulary: store.vocabulary,
      rules: rules)
    let isKnown = store.tally.trialTerms(minimumCount: terms.minimumCount)
    let scores = recipes.map { _ in MutableBuffer<Float>(zeros: block.rowCount * task.labels.count) }
    var features: (weighting: TermWeighting, matrix: SparseMatrix)?
    try fit(store, isTrial: true, stage: "Choosing a recipe").fit(recipes) { recipe, scaling, strip in
      if features?.weighting != scaling.weighting {
        features = nil
        features = (
          scaling.weighting, block.features(scaling, featureCount: store.featureCount, isKnown: isKnown)
        )
      }
      guard let matrix = features?.matrix else { return }
      strip.score(
        matrix, into: MatrixView(scores[recipe], columnCount: task.labels.count),
        columnCount: census.columnCount)
    }
    return scores
  }

  /// Features by the sum of their squared weights, times the length of their column of values.
  ///
  /// The held-out examples have no say, so they still measure the model that is left.
  private func ranking(by recipe: LinearRecipe, in store: BlockStore) throws -> [Int] {
    let fit = fit(store, isTrial: true, stage: "Ranking terms")
    var merits = [Float](repeating: 0, count: store.featureCount)
    try fit.fit([recipe]) { _, _, strip in
      for feature in merits.indices {
        let weights = strip.weights.elements[(feature * strip.stride)...].prefix(strip.columns.count)
        merits[feature] += weights.reduce(0) { $0 + $1 * $1 }
      }
    }
    var energies = [Float](repeating: 0, count: store.featureCount)
    let scaling = store.tally.scaling(for: recipe.features, textCount: store.rowCount)
    try store.forEachBlock(pass: 1, monitor: monitor, stage: "Weighing terms") { block, _ in
      let matrix = block.features(scaling, featureCount: store.featureCount)
      for row in block.trialRows.map({ matrix.rows[$0] }) {
        for entry in 0..<row.count { energies[Int(row.ids[entry])] += row.values[entry] * row.values[entry] }
      }
      withExtendedLifetime(matrix) {}
    }
    for feature in merits.indices { merits[feature] *= energies[feature].squareRoot() }
    return merits.indices.sorted { merits[$0] > merits[$1] }
  }
}
