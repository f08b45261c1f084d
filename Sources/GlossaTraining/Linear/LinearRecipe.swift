import Glossa

/// Every choice about a linear model, made.
struct LinearRecipe: Hashable {
  enum Method: Hashable {
    case supportVectors(cost: Double, contrast: Double)
    case maximumEntropy(cost: Double)
    case naiveBayes(smoothing: Double)
  }

  var features: TermRecipe
  var method: Method
  /// Held-out scores decide this, once the rest is fixed.
  var adjustment = LogitAdjustment()

  var scale: ScoreScale { if case .supportVectors = method { .margins } else { .logProbabilities } }

  /// A fit that only compares recipes stops sooner than a final one.
  ///
  /// An early stop leaves the bias unsettled. That matters where examples are few, and where offsets that were
  /// fitted to the held-out scores must suit the final model too. All fits then run nearly to the end.
  ///
  /// - Parameters:
  ///   - warmStart: What an SVM starts from.
  ///   - leavesWarmStart: Whether an SVM should keep its duals, where a fit on all the rows would gain by them.
  ///   - memory: What an SVM takes its strips from.
  func solver(
    for task: ClassificationTask, isFinal: Bool, warmStart: WarmStart? = nil, leavesWarmStart: Bool = false,
    memory: StripMemory? = nil
  ) -> any LinearSolver {
    let hasOffsets = LabelOffsets(for: task).areNeeded
    let isExact = hasOffsets || task.trainingCount <= 1000
    // A fit that runs to the end gains little by its start, and the duals of very many labels take much memory.
    let keepsDuals =
      leavesWarmStart && !isExact && !task.isMultiLabel && task.labels.count <= (1 << 23) / task.trainingCount
    let solver: any LinearSolver =
      switch method {
      case .supportVectors(let cost, let contrast):
        SupportVectorSolver(
          cost: Float(cost), contrast: Float(contrast), tolerance: isExact ? 1e-4 : isFinal ? 0.005 : 0.025,
          seed: task.seed, warmStart: warmStart, keepsDuals: keepsDuals, memory: memory)
      case .maximumEntropy(let cost):
        MaximumEntropySolver(cost: Float(cost), tolerance: isFinal || hasOffsets ? 0.005 : 0.02)
      case .naiveBayes(let smoothing): NaiveBayesSolver(smoothing: Float(smoothing))
      }
    return task.scale != nil && task.labels.count > 2 ? OrdinalSolver(base: solver) : solver
  }

  /// "a linear SVM (cost 1) on TF-IDF of word 1-2-grams".
  var summary: String {
    func number(_ value: Double) -> String {
      Int(exactly: value).map(String.init) ?? Float(value).description
    }
    let learner =
      switch method {
      case .supportVectors(let cost, 0): "a linear SVM (cost \(number(cost)))"
      case .supportVectors(let cost, let contrast):
        "a linear SVM (cost \(number(cost)), contrast \(number(contrast)))"
      case .maximumEntropy(let cost): "maximum entropy (cost \(number(cost)))"
      case .naiveBayes(let smoothing): "naive Bayes (smoothing \(number(smoothing)))"
      }
    return "\(learner) on \(features.summary)"
  }
}
