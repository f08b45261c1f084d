extension ClassifierTrainer {
  /// The options, as a model file records them.
  struct Settings: Codable {
    var algorithm: ClassifierAlgorithm
    var features: FeatureOptions
    var cost: Double?
    var contrast: Double?
    var smoothing: Double?
    var network: NetworkOptions?
    var termWeight: Double?
    var classWeights: ClassWeights?
    var ordered: Bool?
    var bins: Int?
    var maximumSize: Int?
    var seed: UInt64

    init(_ trainer: ClassifierTrainer) {
      algorithm = trainer.algorithm
      features = trainer.features
      cost = trainer.cost
      contrast = trainer.contrast
      smoothing = trainer.smoothing
      network = algorithm == .multilayerPerceptron ? trainer.network : nil
      termWeight = trainer.termWeight
      classWeights = trainer.classWeights
      ordered = trainer.isOrdered ? true : nil
      bins = trainer.binCount
      maximumSize = trainer.maximumSize
      seed = trainer.seed
    }
  }
}
