/// A way to learn a classifier.
public struct ClassifierAlgorithm: Sendable, Hashable, RawRepresentable, CaseIterable, Codable {
  /// Its name, as model files record it.
  public let rawValue: String

  /// A linear model whose features and regularization are chosen on held-out examples.
  public static let auto = ClassifierAlgorithm("auto")
  /// Maximum entropy: multinomial logistic regression.
  public static let maximumEntropy = ClassifierAlgorithm("maxent")
  /// A linear support vector machine for each label.
  public static let supportVectorMachine = ClassifierAlgorithm("svm")
  /// Multinomial naive Bayes.
  public static let naiveBayes = ClassifierAlgorithm("naive-bayes")
  /// A Markov model of each label's spelling, for telling languages and dialects apart.
  public static let markov = ClassifierAlgorithm("markov")
  /// A dense neural network over the same features.
  public static let multilayerPerceptron = ClassifierAlgorithm("mlp")
  /// A linear model over a pretrained encoder's vector of the text, beside its features. It needs an encoder.
  public static let transfer = ClassifierAlgorithm("transfer")

  /// Every algorithm.
  public static let allCases: [ClassifierAlgorithm] = [
    .auto, .maximumEntropy, .supportVectorMachine, .naiveBayes, .markov, .multilayerPerceptron, .transfer,
  ]

  private init(_ name: String) { rawValue = name }

  /// The algorithm of this name, if there is one.
  public init?(rawValue: String) {
    guard let algorithm = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
    self = algorithm
  }
}
