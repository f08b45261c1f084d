/// The part of a classifier that gives each label a score, before calibration.
package protocol TextScorer: Sendable {
  /// The kind of component that it is stored as.
  static var kind: String { get }

  init(component: ModelComponent, labelCount: Int) throws

  /// The sparse features that it reads, if it has any.
  var features: FeatureExtractor? { get }

  /// How many texts one call of `score` should get.
  var batchSize: Int { get }

  /// Writes a row of scores for each text, on the calling thread.
  ///
  /// - Returns: how many features of each text the model knows.
  func score(_ texts: ArraySlice<String>, into scores: MatrixView) -> [Int]

  /// What the features and words of `text` add to `direction · scores`.
  func attribution(for text: String, along direction: [Float]) -> Attribution

  /// For each label, the features that speak most for it, strongest first.
  func strongestFeatures(count: Int) -> [[WeightedFeature]]
}

/// Every kind of scorer.
var scorerTypes: [any TextScorer.Type] {
  [LinearScorer.self, NetworkScorer.self, TransferScorer.self, ImportedScorer.self]
}

/// A score, taken apart.
package struct Attribution: Sendable {
  /// The part that no word of the text accounts for.
  package var bias: Double
  package var features: [WeightedFeature]
  /// Each word's UTF-8 offsets in the text, and its part.
  package var words: [(range: Range<Int>, amount: Double)]
}

extension FeatureExtractor {
  /// The attribution in which these features of `text` have these parts.
  func attribution(of parts: [(id: Int, amount: Double)], in text: String, bias: Double) -> Attribution {
    Attribution(
      bias: bias, features: parts.map { WeightedFeature(name: vocabulary.name(of: $0), weight: $1) },
      words: share(Dictionary(parts.map { ($0, $1) }) { first, _ in first }, amongWordsOf: text))
  }
}

/// a · b, in double precision.
func dot(_ a: [Float], _ b: [Float]) -> Double { zip(a, b).reduce(0) { $0 + Double($1.0) * Double($1.1) } }
