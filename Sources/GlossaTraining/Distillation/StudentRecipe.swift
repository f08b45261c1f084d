import Glossa

/// The shape of a classifier's student. In a file of a given size, a narrower one has room for more terms.
struct StudentRecipe: Hashable {
  /// The units of the one hidden layer, or nil for a linear model.
  let width: Int?

  /// The shapes worth trying: the widest network that leaves room for enough terms, and one with shorter rows.
  static func shortlist(labels: [String], termCount: Int, limit: Int) -> [StudentRecipe] {
    let hasFewLabels = labels.count <= 16
    let widest = (hasFewLabels ? [32, 16] : [128, 64, 32, 16]).first { width in
      StudentRecipe(width: width).budget(labels: labels, limit: limit).mostTerms
        >= min(2 * termCount, 150 * width)
    }
    let narrower = StudentRecipe(width: hasFewLabels ? nil : (widest ?? 16) / 2)
    return widest.map { [StudentRecipe(width: $0), narrower] } ?? [narrower]
  }

  /// Adam's first step size.
  var learningRate: Float { width == nil ? 0.05 : 0.01 }

  func budget(labels: [String], limit: Int) -> TermBudget {
    // A hidden unit has a bias, and a row of 16-bit weights with its scale. A term's row has 8 bits and a scale.
    let topSize = (width ?? 0) * (2 * labels.count + 8)
    return TermBudget(
      limit: limit, reserve: TermBudget.headerSize(naming: labels) + topSize,
      rowSize: width.map { $0 + 4 } ?? LinearWeights.Collector.denseRowSize(columnCount: labels.count),
      labelCount: labels.count)
  }

  /// The stored form of a network of this shape.
  func scorer(of network: TrainableNetwork, features: FeatureExtractor) -> ModelComponent {
    guard width == nil else {
      return NetworkScorer.component(features: features, layers: network.storedLayers)
    }
    let weights = network.top.weights.values
    return LinearScorer.component(
      features: features,
      weights: WeightMatrix(weights, precision: weights.columnCount <= 4 ? .int16 : .int8),
      bias: Array(network.top.bias.values[0]))
  }

  /// "a network (64 hidden units)".
  var summary: String { width.map { "a network (\($0) hidden units)" } ?? "a linear model" }
}
