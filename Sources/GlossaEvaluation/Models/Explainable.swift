import Glossa

/// A model that can show a report what it has learned.
protocol Explainable: StoredModel {
  /// The features that speak most for each label, strongest first.
  func strongestFeatures(count: Int) -> [String: [WeightedFeature]]

  /// The words of a misjudged text with their parts in the mistake, in order.
  func influences(on mistake: JudgedExample) -> [Influence]
}

/// How much a word spoke for a wrong answer, or against it if negative.
struct Influence {
  let range: Range<String.Index>
  let weight: Double
}
