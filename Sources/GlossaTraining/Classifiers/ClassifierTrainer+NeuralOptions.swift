import Glossa

extension ClassifierTrainer {
  /// Refuses options that are out of range, or that the algorithm would ignore.
  func checkNeuralOptions() throws {
    try network.check()
    if algorithm != .multilayerPerceptron && network != NetworkOptions() {
      throw GlossaError(
        "layers, dropout, a learning rate and epochs are only for the mlp algorithm", kind: .option)
    }
    let isNetwork = algorithm == .multilayerPerceptron
    if (isNetwork && cost != nil) || ((isNetwork || algorithm == .transfer) && (contrast ?? smoothing) != nil)
    {
      let unused = isNetwork ? "cost, contrast or smoothing" : "contrast or smoothing"
      throw GlossaError("the \(algorithm.rawValue) algorithm has no \(unused)", kind: .option)
    }
    if algorithm != .transfer && (encoder != nil || termWeight != nil) {
      throw GlossaError("an encoder and a term weight are only for the transfer algorithm", kind: .option)
    }
  }

  /// Refuses the options that learning from label names would ignore.
  func checkNameOptions() throws {
    guard !labelNames.isEmpty || !unlabeledTexts.isEmpty else { return }
    guard !labelNames.isEmpty, algorithm == .transfer else {
      throw GlossaError(
        "label names are for the transfer algorithm, and unlabelled texts need them", kind: .option)
    }
    let options: [(isGiven: Bool, setting: Message)] = [
      (cost != nil, "\(setting: "cost")"), (termWeight != nil, "\(setting: "termWeight")"),
      (classWeights != nil, "\(setting: "classWeights")"), (isOrdered, "\(setting: "isOrdered")"),
      (binCount != nil, "\(setting: "binCount")"), (tuning != nil, "\(setting: "tuning")"),
      (maximumSize != nil, "\(setting: "maximumSize")"),
    ]
    guard let option = options.first(where: \.isGiven) else { return }
    throw GlossaError(
      cause: "\(option.setting) does not apply to \(setting: "labelNames")",
      remedy: "Leave out one or the other.",
      kind: .option)
  }

  func requiredEmbeddings() throws -> EmbeddingCache {
    guard let embeddings else {
      throw GlossaError(
        "transfer learning needs a pretrained encoder",
        remedy: "Set the trainer's `encoder`, such as to GlossaPretrained's `TextEncoder(pretrained:)`.",
        kind: .option)
    }
    return embeddings
  }
}
