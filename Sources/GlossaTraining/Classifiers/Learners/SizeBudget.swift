import Glossa

/// Makes a linear model fit a file size: it keeps the features that move the training texts' scores most,
/// and fits the model again on those alone.
struct SizeBudget {
  private let limit: Int
  private let recipe: LinearRecipe
  private let store: FeatureStore
  private let task: ClassificationTask
  private let monitor: ProgressMonitor
  private let reserve: Int

  init(
    _ limit: Int, recipe: LinearRecipe, store: FeatureStore, task: ClassificationTask,
    monitor: ProgressMonitor
  ) {
    self.limit = limit
    self.recipe = recipe
    self.store = store
    self.task = task
    self.monitor = monitor
    reserve = TermBudget.headerSize(naming: task.labels + recipe.features.terms.settings.stopWords)
  }

  /// Shrinks `learned` if it is too large, and measures what that costs by doing the same on each split.
  func enforce(on learned: inout LearnedScorer, weights: LinearWeights) throws {
    let fullSize = learned.scorer.byteCount + reserve
    guard fullSize > limit else {
      return learned.notes.append("The model fits \(limit.asFileSize) as it is.")
    }
    let full = try store.features(for: recipe.features)
    let small = try shrink(weights, features: full, rows: task.trainingRows)
    learned.scorer = small.component
    let kept = "\(small.featureCount.grouped) of \(full.extractor.featureCount.counted("feature"))"
    var note = "To go from \(fullSize.asFileSize) to \(limit.asFileSize), the model keeps \(kept)."
    if let before = learned.estimate?.scorecard.headline {
      learned.validation = try validation(extractor: full.extractor)
      learned.estimate = learned.validation.evaluation()
      learned.isEstimateCorrected = false
      let after = learned.estimate?.scorecard.headline ?? before
      note +=
        " Held-out \(after.metric.name) goes from \(before.estimate.value.asPercentage) to \(after.estimate.value.asPercentage)."
    }
    learned.notes.append(Message(text: note))
  }

  private func validation(extractor: FeatureExtractor) throws -> ValidationResult {
    var scores: [Float] = []
    for (split, matrix) in zip(task.splits, try store.heldOutFeatures(for: recipe.features)) {
      let weights = try recipe.weights(on: matrix, rows: split.training, of: task, monitor: monitor)
      let small = try shrink(weights, features: (matrix, extractor), rows: split.training)
      let part = MatrixView(rowCount: split.heldOut.count, columnCount: task.labels.count)
      _ = try LinearScorer(component: small.component, labelCount: task.labels.count)
        .score(split.heldOut.map { task.texts[$0] }[...], into: part)
      scores += part.elements
    }
    return ValidationResult(scores: MutableBuffer(scores), scale: recipe.scale, task: task)
  }

  private func shrink(
    _ weights: LinearWeights, features: FeatureStore.Features, rows: [Int]
  ) throws -> (component: ModelComponent, featureCount: Int) {
    let ranking = ranking(by: weights.matrix, over: features.matrix.selecting(rows))
    // With many labels a sparse row of a few dozen weights serves better than fewer, dense rows.
    let rowSize = min(LinearWeights.Collector.denseRowSize(columnCount: weights.matrix.columnCount), 56)
    let terms = TermBudget(limit: limit, reserve: reserve, rowSize: rowSize, labelCount: task.labels.count)
    let kept = try terms.largestPart(of: features.extractor.vocabulary, ranking: ranking)
    let small = try store.features(for: recipe.features, over: kept, rows: rows)
    let budget = limit - terms.size(with: kept) + kept.count * rowSize
    let fitted = try recipe.weights(on: small.matrix, rows: rows, of: task, budget: budget, monitor: monitor)
    return (fitted.component(features: small.extractor), kept.count)
  }

  /// Features by the sum of their squared weights, times the length of their column of values.
  private func ranking(by weights: WeightMatrix, over matrix: SparseMatrix) -> [Int] {
    var energies = [Float](repeating: 0, count: matrix.columnCount)
    for row in matrix.rows {
      for entry in 0..<row.count { energies[Int(row.ids[entry])] += row.values[entry] * row.values[entry] }
    }
    for feature in energies.indices where energies[feature] > 0 {
      energies[feature] = energies[feature].squareRoot() * weights.row(feature).reduce(0) { $0 + $1 * $1 }
    }
    return energies.indices.sorted { energies[$0] > energies[$1] }
  }
}
