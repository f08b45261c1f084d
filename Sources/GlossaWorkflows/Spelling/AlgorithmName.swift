/// One of a trainer's algorithms, or `finetune`, which has a trainer of its own.
package struct AlgorithmName<Algorithm: CaseIterable & RawRepresentable<String>>: SettingValue {
  /// Nil for `finetune`.
  package let algorithm: Algorithm?

  package init?(spelled text: String) {
    algorithm = Algorithm(rawValue: text)
    if algorithm == nil && text != FineTuningOptions.algorithmName { return nil }
  }

  package static var choices: [String] {
    Algorithm.allCases.map(\.rawValue) + [FineTuningOptions.algorithmName]
  }

  package var fineTunes: Bool { algorithm == nil }
}

/// An assistant's algorithms: one name or two, each for the parts that know it.
package struct AlgorithmPair: SettingValue {
  package private(set) var intents: ClassifierAlgorithm?
  package private(set) var slots: TaggerAlgorithm?
  package let fineTunes: Bool

  package init?(spelled text: String) {
    let names = text.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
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

  package static var expectation: String {
    let names = [AlgorithmName<ClassifierAlgorithm>.choices, AlgorithmName<TaggerAlgorithm>.choices]
    return
      "one of \(names[0].listed(conjunction: "or", limit: 20)) for intents, one of \(names[1].listed(conjunction: "or")) "
      + "for slots, or one of each with a comma between"
  }
}
