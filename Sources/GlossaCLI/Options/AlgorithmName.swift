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

/// What an assistant's `--algorithm` takes: one name or two, each for the parts that know it.
struct AlgorithmPair: ArgumentValue {
  private(set) var intents: ClassifierAlgorithm?
  private(set) var slots: TaggerAlgorithm?
  let fineTunes: Bool

  init?(argument: String) {
    let names = argument.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
    fineTunes = names.contains(FineTuningOptions.algorithmName)
    let own = names.filter {
      ![FineTuningOptions.algorithmName, TaggerAlgorithm.transfer.rawValue].contains($0)
    }
    let forIntents = own.compactMap(ClassifierAlgorithm.init(rawValue:))
    let forSlots = own.compactMap(TaggerAlgorithm.init(rawValue:))
    let sharedCount = names.count - own.count
    guard names.count <= 2, forIntents.count + forSlots.count == own.count,
      max(forIntents.count, forSlots.count, sharedCount) == 1
    else { return nil }
    intents = forIntents.first ?? (sharedCount > 0 ? .transfer : nil)
    slots = forSlots.first ?? (sharedCount > 0 ? .transfer : nil)
  }

  static var expectation: String {
    let names = [AlgorithmName<ClassifierAlgorithm>.choices, AlgorithmName<TaggerAlgorithm>.choices]
    return
      "one of \(names[0].listed(conjunction: "or", limit: 20)) for intents, one of \(names[1].listed(conjunction: "or")) "
      + "for slots, or one of each with a comma between"
  }
}
