import Glossa

/// A classifier's scorer as plain dense layers over named features, with a ReLU between each and the next.
struct ExportedNetwork {
  struct Layer {
    /// A row for each output, as Core ML stores them.
    let weights: [Float]
    let bias: [Float]

    var inputCount: Int { weights.count / bias.count }
  }

  /// A Protocol Buffers message must stay under 2 GB.
  private static let mostWeights = 450_000_000

  let featureNames: [String]
  let layers: [Layer]

  init(_ classifier: TextClassifier) throws {
    switch classifier.scorer {
    case let linear as LinearScorer:
      try self.init(
        linear.extractor, row: linear.weights(ofFeature:), bias: linear.bias, file: classifier.file)
    case let network as NetworkScorer:
      let first = network.layers[0]
      try self.init(
        network.extractor, row: first.weights.row, bias: Array(first.bias),
        then: network.layers.dropFirst().map(Layer.init), file: classifier.file)
    default:
      throw GlossaError.cannotExport(
        classifier.file,
        "it needs its pretrained encoder, which a dictionary of features cannot stand in for",
        or: "train one with another \(setting: "algorithm")")
    }
  }

  private init(
    _ extractor: FeatureExtractor, row: (Int) -> [Float], bias: [Float], then later: [Layer] = [],
    file: ModelFile
  ) throws {
    // Features with no weight are left out, but Core ML needs at least one input.
    let weighted = (0..<extractor.featureCount).filter { row($0).contains { $0 != 0 } }
    let kept = weighted.isEmpty ? [0] : weighted
    guard kept.count <= Self.mostWeights / bias.count else {
      throw GlossaError.cannotExport(
        file, "\(kept.count.counted("feature")) with \(bias.count.grouped) weights each pass Core ML's 2 GB",
        or: "train a smaller one with \(setting: "maximumSize")")
    }
    featureNames = kept.map(extractor.vocabulary.name(of:))
    layers = [Layer(weights: transposed(kept.flatMap(row), columnCount: bias.count), bias: bias)] + later
  }
}

extension ExportedNetwork.Layer {
  fileprivate init(_ layer: DenseLayer) {
    weights = transposed((0..<layer.inputCount).flatMap(layer.weights.row), columnCount: layer.outputCount)
    bias = Array(layer.bias)
  }
}
