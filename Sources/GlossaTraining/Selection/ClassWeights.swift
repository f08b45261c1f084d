import Glossa

/// How much each label's examples count in training.
public struct ClassWeights: Sendable, Hashable, Codable {
  private var isBalanced = false
  private var labels: [String] = []
  private var weights: [Double] = []

  /// Weights under which all labels count the same in total, however many examples each has.
  public static var balanced: ClassWeights {
    var weights = ClassWeights([:])
    weights.isBalanced = true
    return weights
  }

  /// The given weights, and 1 for every other label.
  public init(_ weights: [String: Double]) {
    labels = weights.keys.sorted()
    self.weights = labels.map { weights[$0] ?? 1 }
  }

  func values(for known: [String], counts: [Int]) throws -> [Float] {
    let mean = Float(counts.reduce(0, +)) / Float(counts.count)
    var values = counts.map { isBalanced ? mean / Float($0) : 1 }
    for (label, weight) in zip(labels, weights) {
      guard (1e-4...1e4).contains(weight) else {
        throw GlossaError("the weight of \(label.quoted()) is not between 0.0001 and 10,000", kind: .option)
      }
      guard let index = known.firstIndex(of: label) else {
        throw GlossaError(
          "a class weight is given for \(label.quoted()), which no example has",
          remedy: "The labels are \(known.listed()).")
      }
      values[index] = Float(weight)
    }
    return values
  }
}
