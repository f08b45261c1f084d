/// What a classifier makes of one text.
public struct Prediction: Sendable, Equatable {
  /// A label and how likely it is.
  public struct Hypothesis: Sendable, Equatable {
    /// The label.
    public let label: String
    /// Its probability, from 0 to 1.
    public let probability: Double
  }

  private let allLabels: [String]
  private let labelThresholds: [Float]?
  private let threshold: Float
  /// The probability of each of the classifier's labels, in their order.
  package let distribution: [Float]
  package let bestIndex: Int

  /// How many of the text's features the model knows. With none, the prediction is only the model's prior.
  public let knownFeatureCount: Int

  /// For ordered labels, such as 1 to 5 stars, the expected value: each label's number times its probability.
  public let score: Double?

  package init(
    distribution: [Float], labels: [String], labelThresholds: [Float]?, threshold: Double?,
    knownFeatureCount: Int, scale: LabelScale? = nil
  ) {
    score = scale?.expectedValue(under: distribution)
    self.distribution = distribution
    self.labelThresholds = labelThresholds
    self.threshold = Float(threshold ?? 0)
    self.knownFeatureCount = knownFeatureCount
    allLabels = labels
    var best = 0
    for index in distribution.indices where distribution[index] > distribution[best] { best = index }
    bestIndex = best
  }

  /// The most probable label, or nil if the classifier has a threshold and abstains.
  public var label: String? { distribution[bestIndex] >= threshold ? bestLabel : nil }

  /// The most probable label, even if the classifier abstains.
  public var bestLabel: String { allLabels[bestIndex] }

  /// The probability of ``bestLabel``.
  public var probability: Double { Double(distribution[bestIndex]) }

  /// The probability of every label. They sum to 1 unless a text can have several labels.
  public var probabilities: [String: Double] {
    Dictionary(zip(allLabels, distribution.map(Double.init))) { first, _ in first }
  }

  /// The labels that the text is given, most probable first.
  ///
  /// These are ``label`` and, where a text can have several, every other that passes its own threshold.
  public var labels: [String] { givenIndices(above: threshold).map { allLabels[$0] } }

  /// The labels that the text would be given if the classifier never abstained.
  package var labelsIgnoringThreshold: [String] { givenIndices(above: 0).map { allLabels[$0] } }

  /// The most probable labels, in order.
  public func hypotheses(maximumCount: Int = .max) -> [Hypothesis] {
    rankedIndices(count: maximumCount).map {
      Hypothesis(label: allLabels[$0], probability: Double(distribution[$0]))
    }
  }

  package func rankedIndices(count: Int) -> ArraySlice<Int> {
    count == 1 ? [bestIndex] : ranked(Array(distribution.indices)).prefix(max(0, count))
  }

  private func givenIndices(above floor: Float) -> [Int] {
    let others = labelThresholds.map { limits in
      limits.indices.filter { $0 != bestIndex && distribution[$0] >= limits[$0] }
    }
    return ([bestIndex] + ranked(others ?? [])).filter { distribution[$0] >= floor }
  }

  private func ranked(_ indices: [Int]) -> [Int] { indices.sorted { distribution[$0] > distribution[$1] } }
}
