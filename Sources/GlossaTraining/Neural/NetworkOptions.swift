import Glossa

/// The shape of an `mlp` classifier's network, and how it is trained. Training chooses whatever is nil.
public struct NetworkOptions: Sendable, Hashable, Codable {
  /// How many units each hidden layer has.
  public var hiddenLayers: [Int]?
  /// The share of a text's features, and of each hidden layer's units, that a training step leaves out.
  public var dropout: Double?
  /// Adam's step size in the first epoch. It falls in later ones.
  public var learningRate: Double?
  /// How many passes to make over the examples. If nil, training stops when held-out examples stop improving.
  public var epochs: Int?

  /// Creates options that leave every choice to training.
  public init() {}

  func check() throws {
    func require(_ condition: Bool?, _ problem: String) throws {
      if condition == false { throw GlossaError(problem, kind: .option) }
    }
    try require(
      hiddenLayers.map { (1...8).contains($0.count) && $0.allSatisfy((1...4096).contains) },
      "a network has 1 to 8 hidden layers, of 1 to 4,096 units each")
    try require(dropout.map((0...0.9).contains), "the dropout must be from 0 to 0.9")
    try require(learningRate.map((1e-6...1).contains), "the learning rate must be from 0.000001 to 1")
    try require(epochs.map { $0 >= 1 }, "there must be 1 epoch or more")
  }
}
