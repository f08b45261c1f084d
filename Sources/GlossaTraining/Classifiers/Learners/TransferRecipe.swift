import Glossa

/// Every choice about a transfer classifier, made.
struct TransferRecipe {
  /// Maximum entropy is about as regularized as an SVM when its cost is this many times the SVM's.
  private static let entropyCostRatio = 30.0
  /// The most weights for which maximum entropy is quick enough.
  private static let mostEntropyWeights = 5_000_000

  /// What the sparse features are scaled by, beside an embedding of length 1.
  let termWeight: Double
  /// The cost, on an SVM's scale whichever the method.
  let cost: Double
  let linear: LinearRecipe

  /// The recipes that training compares by itself, and those that tuning adds, within what `options` fix.
  ///
  /// With few examples of many labels, one softmax over them all does better than an SVM for each.
  static func candidates(
    for task: ClassificationTask, terms: TermRecipe, termCount: Int, options: ClassifierTrainer
  ) -> (usual: [TransferRecipe], others: [TransferRecipe]) {
    let usesEntropy =
      task.hasFewExamples && !task.isMultiLabel && termCount <= mostEntropyWeights / task.labels.count
    func grid(termWeights: [Double], costs: [Double]) -> [TransferRecipe] {
      (options.cost.map { [$0] } ?? costs).flatMap { cost in
        let method: LinearRecipe.Method =
          usesEntropy
          ? .maximumEntropy(cost: entropyCostRatio * cost) : .supportVectors(cost: cost, contrast: 0)
        return (options.termWeight.map { [$0] } ?? termWeights).map {
          TransferRecipe(termWeight: $0, cost: cost, linear: LinearRecipe(features: terms, method: method))
        }
      }
    }
    let usual =
      usesEntropy
      ? grid(termWeights: [0.3, 0.7], costs: [1]) : grid(termWeights: [0.7, 0.3, 1.2], costs: [1, 0.3])
    let all = grid(termWeights: [0.3, 0.7, 0.5, 1.2, 0, 2], costs: [1, 0.3, 3, 0.1])
    return (
      usual,
      all.filter { recipe in !usual.contains { ($0.termWeight, $0.cost) == (recipe.termWeight, recipe.cost) }
      }
    )
  }
}

extension ClassificationTask {
  /// The median number of examples of a label.
  var typicalLabelCount: Int { labelCounts.sorted()[labelCounts.count / 2] }

  var hasFewExamples: Bool { typicalLabelCount <= 50 }
}
