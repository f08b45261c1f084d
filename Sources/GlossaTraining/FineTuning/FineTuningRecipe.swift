import Glossa

/// Every choice about tuning that is made before it starts.
struct FineTuningRecipe {
  /// What the head gives labels to.
  enum Unit { case texts, words }

  static let dropout = 0.1

  var tunedLayers: Int
  var learningRate: Double
  /// How many times faster the head learns than the layers.
  var headSpeed: Double
  var epochs: Int
  /// The most examples in a batch.
  var batchSize: Int

  /// Wider layers need smaller steps. More examples need fewer passes, though more steps in all.
  init(for unit: Unit, exampleCount: Int, network: Transformer, options: FineTuningOptions) {
    tunedLayers = options.tunedLayerCount(of: network.layers.count)
    let usualRate = (unit == .texts ? 2e-4 : 3e-4) * 384 / Double(network.width)
    learningRate = options.learningRate ?? usualRate
    // A text's vector has length 1, so its weights are some ten times as large as a word's.
    headSpeed = unit == .texts ? 100 : 20
    // A sentence teaches with every word, so its passes need not be rounded up.
    let passes = (150 / Double(max(1, exampleCount)).squareRoot()).rounded(
      unit == .texts ? .up : .toNearestOrEven)
    epochs = options.epochs ?? max(1, min(10, Int(passes)))
    batchSize = unit == .words || exampleCount < 2000 ? 16 : 32
  }
}

/// What fine-tuning chose, as a model file records it.
struct FineTuningChoice: Codable {
  let tunedLayers: Int
  let learningRate: Double
  /// The passes over the examples that the chosen weights had made.
  let epochs: Double
  /// How much the tuned scores count, where the frozen model's log odds count 1.
  let weight: Double

  /// "3 layers fine-tuned for 1.5 epochs".
  var summary: String {
    let passes = Int(exactly: epochs).map { $0.counted("epoch") } ?? "\(epochs.fixed(1)) epochs"
    return "\(tunedLayers.counted("layer")) fine-tuned for \(passes)"
  }
}
