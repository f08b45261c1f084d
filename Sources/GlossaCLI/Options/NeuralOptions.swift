import Glossa
import GlossaTraining

/// The options of the `mlp` and `transfer` classifiers.
struct NeuralOptions {
  @OptionGroup("For transfer") var embedding = EmbeddingOptions()
  @Option(
    "--term-weight", "F", help: "How much terms count beside the encoder's vector; 0 for not at all.",
    limits: 0...10)
  var termWeight: Double? = nil
  @OptionGroup("For mlp") var network = NetworkFlags()

  /// The algorithm that these options speak of, if any is given.
  var impliedAlgorithm: ClassifierAlgorithm? {
    if embedding.name != nil || termWeight != nil { return .transfer }
    return network.applied(to: NetworkOptions()) == NetworkOptions() ? nil : .multilayerPerceptron
  }

  /// Overrules `trainer` with what was given, and gives it an encoder if it needs one.
  func apply(to trainer: inout ClassifierTrainer, console: Console) throws {
    trainer.network = network.applied(to: trainer.network)
    trainer.termWeight = termWeight ?? trainer.termWeight
    if trainer.algorithm == .transfer {
      if embedding.name != nil || trainer.encoder == nil {
        trainer.encoder = try embedding.encoder(console: console)
      }
    } else if embedding.name != nil {
      throw usageError("--embedding is only for --algorithm transfer", remedy: "Leave out one of them.")
    }
  }
}

struct NetworkFlags {
  @Option(
    "--hidden-layers", "SIZES", help: "The units in each hidden layer, such as 256,128; by default 128.")
  var hiddenLayers: Sizes? = nil
  @Option(
    "--dropout", "F", help: "The share of features and units that each step leaves out.", limits: 0...0.9)
  var dropout: Double? = nil
  @Option("--learning-rate", "R", help: "Adam's step size.", limits: 1e-6...1) var learningRate: Double? = nil
  @Option(
    "--epochs", "N", help: "Make N passes, rather than stop when held-out texts stop improving.",
    limits: 1...10_000)
  var epochs: Int? = nil

  /// "256,128".
  struct Sizes: ArgumentValue {
    let values: [Int]

    init?(argument: String) {
      let parts = argument.split(separator: ",", omittingEmptySubsequences: false)
      values = parts.compactMap { Int($0) }
      if values.count != parts.count { return nil }
    }

    static var expectation: String { "whole numbers with commas between" }
  }

  func applied(to options: NetworkOptions) -> NetworkOptions {
    var options = options
    options.hiddenLayers = hiddenLayers?.values ?? options.hiddenLayers
    options.dropout = dropout ?? options.dropout
    options.learningRate = learningRate ?? options.learningRate
    options.epochs = epochs ?? options.epochs
    return options
  }
}
