// Settings that are asked for by name, or by giving any of their parts.

extension Tuning {
  package init?(isAsked: Bool, metric: String?, trials: Int?, seconds: Double?) throws {
    guard isAsked || metric != nil || trials != nil || seconds != nil else { return nil }
    self.init(metric: try metric.map(Metric.init(named:)), trials: trials, seconds: seconds)
  }
}

extension FineTuningOptions {
  package init?(isAsked: Bool, tunedLayers: Int?, learningRate: Double? = nil, epochs: Int? = nil) {
    guard isAsked || tunedLayers != nil || learningRate != nil || epochs != nil else { return nil }
    self.init()
    self.tunedLayers = tunedLayers
    self.learningRate = learningRate
    self.epochs = epochs
  }
}
