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
}
