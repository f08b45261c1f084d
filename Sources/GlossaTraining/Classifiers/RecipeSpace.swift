import Glossa

/// The linear recipes that are worth trying, within what the options fix.
struct RecipeSpace {
  let options: ClassifierTrainer
  let usualFeatures: TermRecipe

  /// The few recipes that training compares by itself. The first serves where nothing can be held out.
  func shortlist(columnCount: Int) -> [LinearRecipe] {
    if let list = ProcessInfo.processInfo.environment["GRID"] {
      return list.split(separator: " ").map { item in
        let parts = item.split(separator: ",").map(String.init)
        var features = usualFeatures
        features.weighting = parts[0] == "t" ? .tfidf : parts[0] == "p" ? .presence : .counts
        let cost = Double(parts[1]) ?? 1
        return LinearRecipe(
          features: features,
          method: options.algorithm == .maximumEntropy
            ? .maximumEntropy(cost: cost)
            : options.algorithm == .naiveBayes
              ? .naiveBayes(smoothing: cost) : .supportVectors(cost: cost, contrast: Double(parts[2]) ?? 0))
      }
    }
    let methods: [LinearRecipe.Method] =
      switch options.algorithm {
      case .maximumEntropy: [.maximumEntropy(cost: options.cost ?? 20)]
      case .naiveBayes:
        (options.smoothing.map { [$0] } ?? [0.03, 0.1, 0.01]).map { .naiveBayes(smoothing: $0) }
      default:
        (options.contrast.map { [$0] } ?? [0, 0.8]).map {
          .supportVectors(cost: options.cost ?? 1, contrast: $0)
        }
      }
    return methods.map { LinearRecipe(features: usualFeatures, method: $0) }
  }
}
