import Glossa

/// Chooses the shape of a classifier's student on held-out texts, and fits it on all, within a file size.
struct StudentLearner {
  typealias Choice = Search<StudentRecipe>.Choice<ClassifierTrial<Void>>

  /// The stored form of a student's scorer, and what went into it.
  struct Student {
    let scorer: ModelComponent
    let recipe: JSONValue
    let summary: String
  }

  private let lesson: ClassifierLesson
  private let store: FeatureStore
  private let limit: Int
  private let monitor: ProgressMonitor
  private var task: ClassificationTask { lesson.task }

  init(_ lesson: ClassifierLesson, markup: Markup?, limit: Int, monitor: ProgressMonitor) throws {
    var options = FeatureOptions()
    options.markup = markup
    self.lesson = lesson
    self.limit = limit
    self.monitor = monitor
    store = try FeatureStore(lesson.task, options: options, monitor: monitor)
  }

  /// The recipe whose calibrated probabilities come nearest to the lesson's on held-out texts.
  func choice() throws -> Choice {
    let termCount = try store.features(for: store.usualRecipe).matrix.columnCount
    let shortlist = StudentRecipe.shortlist(labels: task.labels, termCount: termCount, limit: limit)
    let rankings = try task.splits.map { try ranking(over: $0.training) }
    return try Search(plan: task.plan, tuning: nil, shortlist: shortlist, others: []).run { recipes, stage in
      let fits = try recipes.flatMap { recipe in
        try zip(task.splits, rankings).map { try prepare(recipe, rows: $0.training, ranking: $1).fit }
      }
      return try trials(of: fits, recipeCount: recipes.count, stage: stage)
    }
  }

  /// The student that learns from every text.
  func student(_ recipe: StudentRecipe) throws -> Student {
    let (fit, features) = try prepare(
      recipe, rows: task.trainingRows, ranking: ranking(over: task.trainingRows))
    let network = try fit.network(monitor: monitor) {
      try monitor.report("Training the student", $0, of: fit.epochCount)
    }
    return Student(
      scorer: recipe.scorer(of: network, features: features),
      recipe: [
        "hidden_units": JSONValue(recipe.width), "feature_count": JSONValue(features.featureCount),
        "epochs": JSONValue(fit.epochCount),
      ],
      summary: "\(recipe.summary) on \(store.usualRecipe.summary)")
  }

  /// - Parameter fits: For each recipe in turn, one for each of the task's splits.
  private func trials(of fits: [StudentFit], recipeCount: Int, stage: String) throws -> [ClassifierTrial<
    Void
  >] {
    let splits = task.splits
    let starts = offsets(ofLengths: splits.map(\.heldOut.count))
    let scores = (0..<recipeCount).map { _ in
      MutableBuffer<Float>(zeros: starts[splits.count] * task.labels.count)
    }
    let epochCount = fits.reduce(0) { $0 + $1.epochCount }
    let done = Locked(0)
    try Parallel.forEach(fits.count) { index in
      let (recipe, split) = index.quotientAndRemainder(dividingBy: splits.count)
      let network = try fits[index].network(monitor: monitor) { _ in
        try monitor.report(stage, done.increment() - 1, of: epochCount)
      }
      let rows = MatrixView(scores[recipe], columnCount: task.labels.count).rows(
        starts[split]..<starts[split + 1])
      network.score(fits[index].matrix.selecting(splits[split].heldOut), into: rows)
    }
    return scores.map {
      ClassifierTrial(
        validation: ValidationResult(scores: $0, scale: .logProbabilities, task: task), detail: ())
    }
  }

  /// A fit on `rows`, over as many of the best terms as the recipe has room for.
  private func prepare(_ recipe: StudentRecipe, rows: [Int], ranking: [Int]) throws -> (
    fit: StudentFit, features: FeatureExtractor
  ) {
    let whole = try store.features(for: store.usualRecipe).extractor.vocabulary
    let vocabulary = try recipe.budget(labels: task.labels, limit: limit).largestPart(
      of: whole, ranking: ranking)
    let (matrix, features) = try store.features(for: store.usualRecipe, over: vocabulary, rows: rows)
    return (StudentFit(lesson: lesson, recipe: recipe, matrix: matrix, rows: rows), features)
  }

  /// The terms by how far they go with the targets of some texts: ‖Σ value · (target − mean target)‖², divided
  /// by the length of the term's column of values. That favours terms that are both telling and common.
  private func ranking(over rows: [Int]) throws -> [Int] {
    let width = task.labels.count
    let deviations = MatrixView(rowCount: rows.count, columnCount: width)
    let mean = MatrixView(rowCount: 1, columnCount: width)
    for row in rows { mean[0].add(lesson.targets[row], times: 1 / Float(rows.count)) }
    for (position, row) in rows.enumerated() {
      deviations[position].assign(lesson.targets[row])
      deviations[position].add(mean[0], times: -1)
    }
    let columns = try store.features(for: store.usualRecipe).matrix.selecting(rows).transposed()
    let blocks: [[Float]] = Parallel.mapBlocks(of: columns.rows.count, size: 4096) { terms in
      let sums = MatrixView(rowCount: 1, columnCount: width)
      return columns.rows[terms].map { column in
        sums[0].fill(with: 0)
        deviations.addRows(column, to: sums[0])
        let energy = (0..<column.count).reduce(Float.zero) { $0 + column.values[$1] * column.values[$1] }
        return energy > 0 ? sums[0].reduce(0) { $0 + $1 * $1 } / energy.squareRoot() : 0
      }
    }
    let merits = Array(blocks.joined())
    return merits.indices.sorted { merits[$0] > merits[$1] }
  }
}
