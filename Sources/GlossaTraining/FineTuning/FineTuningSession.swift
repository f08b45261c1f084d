import Glossa

/// Tunes an encoder's top layers in two runs. The first leaves some examples out, so that they can judge its
/// checkpoints. The second goes on from the chosen checkpoint, and learns those examples too.
struct FineTuningSession {
  /// The weights at some point of the first run.
  struct Checkpoint {
    let weights: TunedWeights
    let epochs: Double
  }

  private static let stage = "Fine-tuning"
  /// How often the first run is tried, each time at a quarter of the rate, if its loss diverges.
  private static let attemptCount = 3

  private let problem: FineTuningProblem
  private var recipe: FineTuningRecipe
  private let frozen: FrozenStates
  /// The examples of the first run, and those that only the second learns.
  private let early: [Int]
  private let late: [Int]
  private let time: TimeBudget
  private let monitor: ProgressMonitor
  private var generator: SeededGenerator
  private(set) var warnings: [Message] = []

  /// - Parameter trainingSources: The texts or sentences that the first run learns from.
  init(
    _ problem: FineTuningProblem, recipe: FineTuningRecipe, trainingSources: [Int], memory: MemoryBudget,
    time: TimeBudget, seed: UInt64, monitor: ProgressMonitor
  ) {
    self.problem = problem
    self.recipe = recipe
    frozen = FrozenStates(
      of: problem, depth: problem.network.layers.count - recipe.tunedLayers, byteLimit: memory.cacheByteCount)
    let sources = Set(trainingSources)
    early = problem.examples.indices.filter { sources.contains(problem.examples[$0].source) }
    late = problem.examples.indices.filter { !sources.contains(problem.examples[$0].source) }
    self.time = time
    self.monitor = monitor
    generator = SeededGenerator(seed: seed, stream: 3)
  }

  /// How many of the early examples each pass of the second run repeats, so that they are not forgotten.
  private var repeatedCount: Int { min(early.count, late.count / 2) }

  /// The first run's share of all the work.
  private var firstShare: Double { Double(early.count) / Double(early.count + late.count + repeatedCount) }

  /// Makes the first run, and returns its weights halfway and at the end; none if it diverged or had no time.
  ///
  /// - Parameter reserve: The seconds that judging the checkpoints will take.
  mutating func checkpoints(reserving reserve: Double) throws -> [Checkpoint] {
    for attempt in 1...Self.attemptCount {
      if attempt > 1 { recipe.learningRate /= 4 }
      guard let checkpoints = try firstRun(time: time.part(firstShare, reserving: reserve)) else { continue }
      if attempt > 1 {
        warnings.append(
          "The loss diverged, so the learning rate was lowered to \(Float(recipe.learningRate)).")
      }
      if checkpoints.isEmpty {
        warnings.append(
          "No time was left to fine-tune, so the encoder is frozen. Raise \(setting: "seconds").")
      } else if let made = checkpoints.last?.epochs, 2 * made < Double(recipe.epochs) {
        warnings.append(
          """
          There was time for only \(made.fixed(1)) of \(recipe.epochs.counted("epoch")), so the model is probably \
          worse than it could be. Raise \(setting: "seconds").
          """)
      }
      return checkpoints
    }
    warnings.append(
      """
      The loss diverged even at a learning rate of \(Float(recipe.learningRate)), so the encoder is frozen. \
      Lower \(setting: "learningRate").
      """)
    return []
  }

  /// Makes the second run. If it diverges, the checkpoint stays as it is.
  mutating func completed(_ checkpoint: Checkpoint) throws -> TunedWeights {
    guard !late.isEmpty else { return checkpoint.weights }
    var batches: [[Int]] = []
    for _ in 0..<max(1, Int(checkpoint.epochs.rounded())) {
      var repeated = early
      generator.shuffle(&repeated)
      batches += shuffledBatches(of: late + repeated.prefix(repeatedCount))
    }
    var run = run(from: checkpoint.weights, over: batches, rate: recipe.learningRate / 2, time: time.part(1))
    let share = firstShare
    guard try run.advance(to: 1, report: { try report(share + (1 - share) * $0) }) else {
      warnings.append("The loss diverged on the held-out examples, so the tuned layers did not learn those.")
      return checkpoint.weights
    }
    return run.branch.stored
  }

  /// What a model file records of a checkpoint whose scores count `weight`.
  func choice(of checkpoint: Checkpoint, weight: Double) -> FineTuningChoice {
    FineTuningChoice(
      tunedLayers: recipe.tunedLayers, learningRate: recipe.learningRate, epochs: checkpoint.epochs,
      weight: weight)
  }

  /// Returns nil if the loss diverges.
  private mutating func firstRun(time: TimeBudget) throws -> [Checkpoint]? {
    let batches = (0..<recipe.epochs).flatMap { _ in shuffledBatches(of: early) }
    let start = TunedWeights(layers: problem.network.layers.suffix(recipe.tunedLayers), head: problem.head)
    var run = run(from: start, over: batches, rate: recipe.learningRate, time: time)
    var checkpoints: [Checkpoint] = []
    for end in [0.5, 1] {
      let earlierCount = run.stepCount
      guard try run.advance(to: end, report: { try report(firstShare * $0) }) else { return nil }
      guard run.stepCount > earlierCount else { continue }
      let epochs = Double(recipe.epochs) * Double(run.stepCount) / Double(batches.count)
      checkpoints.append(Checkpoint(weights: run.branch.stored, epochs: (10 * epochs).rounded() / 10))
    }
    return checkpoints
  }

  private mutating func run(from weights: TunedWeights, over batches: [[Int]], rate: Double, time: TimeBudget)
    -> TuningRun
  {
    let branch = TrainableBranch(
      weights, problem: problem, frozen: frozen, dropout: FineTuningRecipe.dropout, seed: generator.next())
    return TuningRun(
      branch, batches: batches, rate: rate, headSpeed: recipe.headSpeed, seed: generator.next(), time: time)
  }

  /// One pass over some examples.
  private mutating func shuffledBatches(of examples: [Int]) -> [[Int]] {
    var order = examples
    generator.shuffle(&order)
    var batches: [[Int]] = []
    var pieceCount = 0
    for example in order {
      let length = problem.examples[example].pieces.count
      pieceCount += length
      if batches.last?.count ?? .max >= recipe.batchSize || pieceCount > TrainableBranch.largestBatch {
        batches.append([])
        pieceCount = length
      }
      batches[batches.count - 1].append(example)
    }
    return batches
  }

  private func report(_ progress: Double) throws {
    try monitor.report(Self.stage, Int(10_000 * progress), of: 10_000)
  }
}

extension FineTuningSession {
  /// Said where no example can be held out, since unchecked tuning on so few would more often harm than help.
  static let tooFewExamples: Message = "There are too few examples to fine-tune on, so the encoder is frozen."

  /// Said where the frozen model wins.
  static let noGain: Message = "Fine-tuning did no better on held-out examples, so the encoder is frozen."
}
