// Fine-tuning is set up as `transfer` is, and then wrapped in a trainer of its own.

extension ClassifierSettings {
  /// The trainer that fine-tunes, if these settings or their parent model ask for that.
  func fineTuningTrainer(parent: ModelFile?, language: String?, in context: WorkflowContext) throws
    -> FineTuningClassifierTrainer?
  {
    var frozen = self
    let inherits = algorithm == nil && hiddenLayers == nil && dropout == nil
    guard
      var options = try frozen.search.takeFineTuning(
        given: fineTuning, parent: inherits ? parent : nil, algorithm: algorithm?.rawValue)
    else { return nil }
    options.learningRate = learningRate ?? options.learningRate
    options.epochs = epochs ?? options.epochs
    frozen.algorithm = .transfer
    frozen.learningRate = nil
    frozen.epochs = nil
    let transfer = try frozen.trainer(parent: parent, language: language, in: context)
    return FineTuningClassifierTrainer(transfer, options: options)
  }
}

extension TaggerSettings {
  /// The trainer that fine-tunes, if these settings or their parent model ask for that.
  func fineTuningTrainer(parent: ModelFile?, in context: WorkflowContext) throws -> FineTuningTaggerTrainer? {
    var frozen = self
    guard
      let options = try frozen.search.takeFineTuning(
        given: fineTuning, parent: algorithm == nil ? parent : nil, algorithm: algorithm?.rawValue)
    else { return nil }
    frozen.algorithm = .transfer
    let transfer = try frozen.trainer(parent: parent, in: context)
    return FineTuningTaggerTrainer(transfer, options: options)
  }
}

extension SearchSettings {
  /// The given options over the parent's, if there are either. A search that is only a time becomes their limit.
  mutating func takeFineTuning(given: FineTuningOptions?, parent: ModelFile?, algorithm: String?)
    throws -> FineTuningOptions?
  {
    let inherited = parent.flatMap(FineTuningOptions.init(recordedIn:))
    guard var options = given ?? inherited else { return nil }
    if let algorithm {
      throw GlossaError.badRequest(
        "the settings of fine-tuning do not apply to \(setting: "algorithm", algorithm)",
        remedy: "Leave out one or the other.")
    }
    options.tunedLayers = options.tunedLayers ?? inherited?.tunedLayers
    options.learningRate = options.learningRate ?? inherited?.learningRate
    options.epochs = options.epochs ?? inherited?.epochs
    if let bound = tuning, bound.metric == nil, bound.trials == .max {
      options.seconds = options.seconds ?? bound.seconds
      tuning = nil
    }
    return options
  }
}
