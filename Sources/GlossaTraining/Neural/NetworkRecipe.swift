import Glossa

/// Every choice about a network but how long to train it, made.
struct NetworkRecipe: Hashable {
  var hiddenLayers: [Int]
  var dropout: Double
  var learningRate: Double

  /// The recipes that are worth trying within what `options` fix, the usual one first.
  static func candidates(within options: NetworkOptions) -> [NetworkRecipe] {
    let shapes = options.hiddenLayers.map { [$0] } ?? [[128], [256], [256, 128]]
    let dropouts = options.dropout.map { [$0] } ?? [0.5, 0.3, 0.7]
    let rates = options.learningRate.map { [$0] } ?? [0.01, 0.003]
    return rates.flatMap { rate in
      shapes.flatMap { shape in
        dropouts.map { NetworkRecipe(hiddenLayers: shape, dropout: $0, learningRate: rate) }
      }
    }
  }

  func options(epochs: Int) -> NetworkOptions {
    var options = NetworkOptions()
    options.hiddenLayers = hiddenLayers
    options.dropout = dropout
    options.learningRate = learningRate
    options.epochs = epochs
    return options
  }

  /// "a network (128 hidden units, dropout 0.5, 9 epochs)".
  func summary(epochs: Int) -> String {
    "a network (\(hiddenLayers.map(\.grouped).listed()) hidden units, dropout \(dropout), \(epochs.counted("epoch")))"
  }
}
