import Glossa

/// Fits a linear model to a pretrained encoder's vectors beside the sparse features, and weighs the two
/// against each other on held-out examples.
struct TransferLearner: ClassifierLearner {
  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let embeddings = try options.requiredEmbeddings()
    let store = try FeatureStore(task, options: options.features, monitor: monitor)
    let terms = store.boundedRecipe
    let encoder = embeddings.encoder
    let sparseFolds = try store.heldOutFeatures(for: terms)
    let (sparse, extractor) = try store.features(for: terms)
    let markup = terms.terms.settings.markup
    let vectors = try embeddings.vectors(of: task.texts, markup: markup, monitor: monitor)
    let folds = zip(sparseFolds, task.splits).map {
      TransferFeatures(sparse: $0, vectors: vectors, rows: $1.training)
    }
    let features = TransferFeatures(sparse: sparse, vectors: vectors, rows: task.trainingRows)
    func fit(_ recipe: TransferRecipe, on features: TransferFeatures, isFinal: Bool) -> LinearFit {
      LinearFit(
        solver: recipe.linear.solver(for: task, isFinal: isFinal),
        problem: task.problem(features.matrix(termWeight: Float(recipe.termWeight))))
    }

    let (usual, others) = TransferRecipe.candidates(
      for: task, terms: terms, termCount: sparse.columnCount, options: options)
    let search = Search(plan: task.plan, tuning: options.tuning, shortlist: usual, others: others)
    let best = try search.run { recipes, _ in
      try recipes.map { recipe in
        let scores = try LinearFit.heldOutScores(
          of: [folds.map { fit(recipe, on: $0, isFinal: false) }], task: task, monitor: monitor,
          stage: "Trying terms at weight \(recipe.termWeight)")
        return ClassifierTrial(
          validation: ValidationResult(scores: scores[0], scale: recipe.linear.scale, task: task), detail: ())
      }
    }
    let recipe = best.recipe
    let solver = SeparatingSolver(
      fit(recipe, on: features, isFinal: true), features: features, termWeight: Float(recipe.termWeight),
      rows: task.trainingRows)
    let sparseWeights = try LinearFit(solver: solver, problem: task.problem(sparse))
      .weights(monitor: monitor, stage: "Training on every example")

    var settings = options
    terms.apply(to: &settings.features)
    settings.termWeight = recipe.termWeight
    settings.cost = recipe.cost
    settings.tuning = nil
    let warning = encoder.coverageWarning(for: task.texts[..<task.trainingCount].map(markup.removed))
    var learned = LearnedScorer(
      scorer: TransferScorer.component(
        encoder: encoder, weights: solver.embeddingWeights,
        sparse: sparseWeights.component(features: extractor)),
      choice: best, settings: settings,
      summary: "\(recipe.linear.summary), weighted \(recipe.termWeight), beside \(encoder.name)")
    if let warning { learned.warnings.append("\(warning)") }
    return learned
  }
}
