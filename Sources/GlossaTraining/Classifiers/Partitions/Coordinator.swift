import Glossa
import GlossaCorpora
import GlossaEvaluation

/// The driver's part in training over partitions: it ends each round, starts the next, and makes the model.
struct Coordinator {
  private struct Progress: Codable {
    var round: Round.Settings
    /// How many rounds have had the present rows and recipes.
    var age = 0
    /// For each recipe, the gains of all its rounds.
    var objectives: [Float]
    var isDone = false
  }

  private static let kind = "coordinator"
  private static let mostRounds = 40

  private let plan: PartitionPlan
  /// The sums that make the `CorpusStatistics`, with the held-out answers and the summary of the texts.
  private let totals: ModelComponent
  private var progress: Progress
  /// The last round's sums, and the last held-out scores.
  private var latest: [String: ModelComponent] = [:]

  /// - Parameter state: What an earlier coordinator left, if this is not the start.
  init(plan: PartitionPlan, totals: ModelComponent, state: ModelComponent?) throws {
    self.plan = plan
    self.totals = totals
    let recipes = Array(plan.recipes.indices)
    progress = Progress(
      round: Round.Settings(recipes: recipes, isTrial: true), objectives: recipes.map { _ in 0 })
    if let state {
      progress = try state.settings(ofKind: Self.kind)
      latest = state.children
    } else if try task().plan.isEmpty {
      progress.round = Round.Settings(recipes: [0], isTrial: false)
    }
  }

  var state: ModelComponent { ModelComponent(kind: Self.kind, settings: progress, children: latest) }
  var firstRound: Round { Round(progress.round) }
  var isDone: Bool { progress.isDone }

  /// Takes in the sums of a round, and returns the next one, which need not be run if training is done.
  mutating func advance(with update: ModelComponent) throws -> Round {
    let gains = try update.child("gains", as: SparseFloats.self).dense
    let recipes = progress.round.recipes
    for recipe in recipes { progress.objectives[recipe] += gains[recipe] }
    progress.age += 1
    // A round that gains little ends the fit, though not so early that momentum still carries the weights past their goal.
    let tolerance: Float = progress.round.isTrial ? 0.03 : 0.01
    let isFlat = recipes.allSatisfy { gains[$0] <= tolerance * progress.objectives[$0] }
    let hasSettled = progress.age >= Self.mostRounds || progress.age >= 3 && isFlat
    let earlier = latest
    latest.merge(update.children) { _, new in new }
    if hasSettled, progress.round.isTrial {
      let recipe = try choice(by: plan.trainer).recipe
      progress.round.recipes = [plan.recipes.firstIndex(of: recipe) ?? 0]
      progress.round.isTrial = false
      let chosen = plan.strips.map { Round.name(recipe: progress.round.recipes[0], columns: $0) }
      latest = latest.filter { chosen.contains($0.key) || $0.value.kind != SparseFloats.kind }
      progress.age = 0
    } else if hasSettled {
      progress.isDone = true
      return Round(progress.round)
    }
    progress.round.number += 1
    progress.round.momentum = plan.momentum
    var round = Round(progress.round)
    for recipe in progress.round.recipes {
      for name in plan.strips.map({ Round.name(recipe: recipe, columns: $0) }) {
        let sum: SparseFloats = try update.child(name)
        let ahead = MutableBuffer<Float>(zeros: sum.count)
        sum.add(to: ahead, times: 1 + round.settings.momentum)
        try earlier[name].map(SparseFloats.init(component:))?.add(to: ahead, times: -round.settings.momentum)
        round.sums[name] = SparseFloats(ahead)
      }
    }
    return round
  }

  /// The finished model.
  func outcome(by trainer: ClassifierTrainer, vocabulary: Vocabulary, textColumns: [String]) throws
    -> TrainingOutcome<TextClassifier>
  {
    let choice = try choice(by: trainer)
    let statistics = try CorpusStatistics(totals, plan: plan)
    let columnCount = plan.census.columnCount
    var packer = StripPacker(
      featureCount: vocabulary.count, columnCount: columnCount,
      budget: LinearFit.usualBudget(featureCount: vocabulary.count, columnCount: columnCount), isSparse: false
    )
    for columns in plan.strips {
      let sum = try latest[Round.name(recipe: progress.round.recipes[0], columns: columns)].map(
        SparseFloats.init(component:))
      packer.take(try statistics.strip(columns, contrast: plan.solver(for: choice.recipe).contrast, sum: sum))
    }
    let extractor = FeatureExtractor(
      rules: plan.rules, vocabulary: vocabulary, scaling: statistics.scaling(for: choice.recipe))
    var file = try trainer.classifier(
      choice, weights: packer.weights, extractor: extractor, fingerprint: plan.survey.fingerprint,
      textColumns: textColumns
    ).file
    var reference: ReferenceSummary = try totals.child("reference")
    reference.answers = choice.estimate.map { AnswerProfile($0.scorecard) }
    file.reference = reference.component
    let omissions = [("text", plan.survey.missingTextCount), ("label", plan.survey.missingLabelCount)]
    var notes: [Message] =
      plan.census.isMultiLabel ? ["Some texts have several labels, so the model can give several."] : []
    notes.append(
      "Training took \(progress.round.number.counted("round")) over \(plan.partitionCount.counted("partition"))."
    )
    let unsettled: Message =
      "Training reached its limit of rounds, so fewer partitions may give a better model."
    return TrainingOutcome(
      model: try TextClassifier(file: file), validation: choice.estimate, notes: notes,
      warnings: progress.age < Self.mostRounds ? [] : [unsettled],
      dataWarnings: omissions.filter { $0.1 > 0 }.map { lack, count in
        DataWarning(
          kind: "missing_\(lack)", wording: "\(count.counted("row")) with no \(lack) left out", count: count)
      })
  }

  private func choice(by trainer: ClassifierTrainer) throws -> ClassifierTrainer.RecipeChoice {
    var task = try task()
    task.threshold = trainer.threshold
    return try trainer.choice(among: plan.recipes, for: task) { recipes in
      try recipes.indices.map { recipe in
        var scores: [Float] = []
        for partition in 0..<plan.partitionCount {
          let part: StoredArray<Float>? = try latest[Round.scoresName(recipe: recipe, partition: partition)]?
            .section("values")
          scores += part ?? StoredArray()
        }
        return MutableBuffer(scores)
      }
    }
  }

  /// The held-out examples, whose texts are empty here.
  private func task() throws -> ClassificationTask {
    let labels = plan.census.labels
    var examples: [LabeledText] = []
    var groups: [Int] = []
    for partition in 0..<plan.partitionCount {
      let answers: HeldOutAnswers = try totals.child(named: HeldOutAnswers.name(partition: partition))
        .settings(ofKind: HeldOutAnswers.kind)
      examples += answers.targets.map { LabeledText(text: "", labels: $0.map { labels[$0] }) }
      let first = groups.max().map { $0 + 1 } ?? 0
      groups += answers.groups.map { first + $0 }
    }
    let share = 1 - Double(examples.count) / Double(plan.census.exampleCount)
    return try ClassificationTask(
      heldOut: Corpus(examples),
      plan: HoldOutPlan(groups: groups, source: "held-out training data", learnedShare: share),
      census: plan.census, classWeights: plan.settings.classWeights, seed: plan.settings.seed)
  }
}
