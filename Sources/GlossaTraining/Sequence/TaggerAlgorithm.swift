/// A way to learn a tagger. Later versions may add others.
public struct TaggerAlgorithm: Sendable, Hashable, RawRepresentable, CaseIterable, Codable {
  /// Its name, as model files record it.
  public let rawValue: String

  /// An averaged structured perceptron: the fastest.
  public static let perceptron = TaggerAlgorithm("perceptron")
  /// A linear-chain conditional random field: often a little more accurate.
  public static let crf = TaggerAlgorithm("crf")
  /// A conditional random field that also sees each word's vector from ``TaggerTrainer/encoder``.
  public static let transfer = TaggerAlgorithm("transfer")

  /// Every algorithm.
  public static let allCases: [TaggerAlgorithm] = [.perceptron, .crf, .transfer]

  private init(_ name: String) { rawValue = name }

  /// The algorithm of this name, if there is one.
  public init?(rawValue: String) {
    guard let algorithm = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
    self = algorithm
  }
}
