import GlossaWorkflows

/// What `--algorithm` takes: one of a trainer's algorithms, or `finetune`, which has a trainer of its own.
struct AlgorithmName<Algorithm: CaseIterable & RawRepresentable<String>>: ArgumentValue {
  /// Nil for `finetune`.
  let algorithm: Algorithm?

  init?(argument: String) {
    algorithm = Algorithm(rawValue: argument)
    if algorithm == nil && argument != FineTuningOptions.algorithmName { return nil }
  }

  static var choices: [String] { Algorithm.allCases.map(\.rawValue) + [FineTuningOptions.algorithmName] }

  var fineTunes: Bool { algorithm == nil }
}
