import Glossa

/// The linear recipes that are worth trying, within what the options fix.
struct RecipeSpace {
  private typealias Method = LinearRecipe.Method

  let options: ClassifierTrainer
  let usualFeatures: TermRecipe
  let labelCount: Int
  let isMultiLabel: Bool

  /// The few recipes that training compares by itself. The first serves where nothing can be held out.
  ///
  /// Held-out loss is flat near these on every public corpus tried, so more would cost time and gain little.
  /// Contrast helps up to a few dozen labels; beyond that each label has too few examples to show it.
  var shortlist: [LinearRecipe] {
    let recipes: [LinearRecipe] =
      switch options.algorithm {
      case .maximumEntropy: [20, 100].map { recipe(.tfidf, .maximumEntropy(cost: $0)) }
      case .naiveBayes:
        [TermWeighting.tfidf, .presence].flatMap { weighting in
          [0.03, 0.01, 0.1].map { recipe(weighting, .naiveBayes(smoothing: $0)) }
        }
      case _ where isMultiLabel && labelCount > 100:
        [recipe(.tfidf, .supportVectors(cost: 0.4, contrast: 0.3))]
      case _ where isMultiLabel:
        [
          recipe(.tfidf, .supportVectors(cost: 0.4, contrast: 0.3)),
          recipe(.presence, .supportVectors(cost: 0.12, contrast: 0.3)),
        ]
      case _ where labelCount > 32:
        [
          recipe(.tfidf, .supportVectors(cost: 0.8, contrast: 0)),
          recipe(.presence, .supportVectors(cost: 0.8, contrast: 0)),
        ]
      default:
        [
          recipe(.tfidf, .supportVectors(cost: 0.5, contrast: 0.7)),
          recipe(.presence, .supportVectors(cost: 1, contrast: 0.7)),
        ]
      }
    // A user who names both the algorithm and the weighting has chosen the recipe.
    let isChosen = options.algorithm == .supportVectorMachine && options.features.weighting != nil
    return Array(distinct(recipes).prefix(isChosen ? 1 : .max))
  }

  /// The recipes one step from `recipe`, the cheapest to try first.
  func neighbours(of recipe: LinearRecipe) -> [LinearRecipe] {
    var found = methods(near: recipe.method).map { LinearRecipe(features: recipe.features, method: $0) }
    func vary<Value>(_ choice: WritableKeyPath<TermRecipe, Value>, _ values: [Value]) {
      for value in values {
        var features = recipe.features
        features[keyPath: choice] = value
        if features.terms.settings.isValid {
          found.append(LinearRecipe(features: features, method: recipe.method))
        }
      }
    }
    let (given, settings) = (options.features, recipe.features.terms.settings)
    if given.weighting == nil { vary(\.weighting, [.tfidf, .presence]) }
    if given.characterNGrams == nil { vary(\.terms.settings.characterGrams, [nil, 2...5, 1...4, 3...6]) }
    if given.wordNGrams == nil, let longest = settings.wordGrams?.upperBound {
      vary(\.terms.settings.wordGrams, [longest + 1, longest - 1].filter((1...5).contains).map { 1...$0 })
    }
    if given.minimumCount == nil { vary(\.terms.minimumCount, [1, 2]) }
    return distinct(found.map(constrained)).filter { $0 != recipe }
  }

  private func methods(near method: Method) -> [Method] {
    /// The nearest of 1, 2, 5, 10 and so on, on either side.
    func steps(around value: Double) -> [Double] {
      let ladder = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500]
      return [ladder.first { $0 > 1.3 * value }, ladder.last { 1.3 * $0 < value }].compactMap { $0 }
    }
    switch method {
    case .supportVectors(let cost, let contrast):
      return steps(around: cost).map { .supportVectors(cost: $0, contrast: contrast) }
        + [0, 0.4, 0.7, 0.95].map { .supportVectors(cost: cost, contrast: $0) }
        + (options.algorithm == .auto ? [.naiveBayes(smoothing: 0.03)] : [])
    case .maximumEntropy(let cost): return steps(around: cost).map { .maximumEntropy(cost: $0) }
    case .naiveBayes(let smoothing): return steps(around: smoothing).map { .naiveBayes(smoothing: $0) }
    }
  }

  private func recipe(_ weighting: TermWeighting, _ method: Method) -> LinearRecipe {
    var features = usualFeatures
    features.weighting = options.features.weighting ?? weighting
    // Features that are not scaled to unit length are longer, and need a lower cost to be held as tightly.
    if case .supportVectors(let cost, let contrast) = method, !features.normalizes {
      return constrained(
        LinearRecipe(features: features, method: .supportVectors(cost: cost / 20, contrast: contrast)))
    }
    return constrained(LinearRecipe(features: features, method: method))
  }

  /// `recipe` with the numbers that the options fix.
  private func constrained(_ recipe: LinearRecipe) -> LinearRecipe {
    let method: Method =
      switch recipe.method {
      case .supportVectors(let cost, let contrast):
        .supportVectors(cost: options.cost ?? cost, contrast: options.contrast ?? contrast)
      case .maximumEntropy(let cost): .maximumEntropy(cost: options.cost ?? cost)
      case .naiveBayes(let smoothing): .naiveBayes(smoothing: options.smoothing ?? smoothing)
      }
    return LinearRecipe(features: recipe.features, method: method)
  }

  private func distinct(_ recipes: [LinearRecipe]) -> [LinearRecipe] {
    var seen: Set<LinearRecipe> = []
    return recipes.filter { seen.insert($0).inserted }
  }
}
