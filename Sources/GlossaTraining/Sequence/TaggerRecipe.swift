import Glossa

/// The settings that shape a tagger's weights.
struct TaggerRecipe: Codable, Equatable {
  let algorithm: TaggerAlgorithm
  /// The share of features that each training step leaves out.
  var dropout: Float
  /// The head start that each wrong state gets in training.
  var margin: Float
  /// How many times larger that head start is for missing a span.
  var missCost: Float
  /// A CRF's learning rates for features and for an encoder's vectors, and its penalties.
  var rate: Float = 0
  var vectorRate: Float = 0
  var l1: Float = 0
  var l2: Float = 0

  /// The settings that did best on the development splits of five public corpora.
  init(usualFor algorithm: TaggerAlgorithm, scheme: TagScheme) {
    self.algorithm = algorithm
    if algorithm == .perceptron {
      dropout = 0.1
      margin = 25
      missCost = 2
    } else {
      dropout = 0.15
      margin = scheme.marksSpans ? 1 : 0
      missCost = 3
      rate = 0.2
      vectorRate = 0.01
      l1 = 0.005
      l2 = 0.05
    }
  }

  /// Whether training can follow this recipe, which may come from any model file.
  var isUsable: Bool {
    (0...0.9).contains(dropout) && (algorithm != .perceptron || margin >= 1)
      && [margin, missCost, rate, vectorRate].allSatisfy { (0...1000).contains($0) }
      && [l1, l2].allSatisfy { (0...1e6).contains($0) }
  }

  /// This recipe with the penalties that the user chose, if any.
  func with(l1: Double?, l2: Double?) -> TaggerRecipe {
    var recipe = self
    if let l1 { recipe.l1 = Float(l1) }
    if let l2 { recipe.l2 = Float(l2) }
    return recipe
  }

  /// A recipe near this one: each setting that is in use is scaled by a random factor, or left alone.
  func varied(using generator: inout SeededGenerator) -> TaggerRecipe {
    let spreads: [(setting: WritableKeyPath<TaggerRecipe, Float>, spread: Double)] = [
      (\.dropout, 0.6), (\.margin, 0.6), (\.missCost, 0.5), (\.rate, 0.5), (\.vectorRate, 0.7), (\.l1, 1.2),
      (\.l2, 1.5),
    ]
    var recipe = self
    while recipe == self || !recipe.isUsable {
      recipe = self
      for (setting, spread) in spreads where generator.uniform() < 0.6 {
        recipe[keyPath: setting] *= Float(exp(spread * generator.normal()))
      }
      if recipe.dropout == 0 { recipe.dropout = 0.05 }
    }
    return recipe
  }
}
