/// A dense network over a text's sparse features: layers with a ReLU between each and the next.
package struct NetworkScorer: TextScorer {
  package static let kind = "network"

  package let extractor: FeatureExtractor
  /// The first has a row for each feature, and the last a column for each label.
  package let layers: [DenseLayer]

  package var features: FeatureExtractor? { extractor }
  package var batchSize: Int { 64 }

  private var labelCount: Int { layers[layers.count - 1].outputCount }

  package func score(_ texts: ArraySlice<String>, into scores: MatrixView) -> [Int] {
    var knownCounts: [Int] = []
    extractor.forEachVector(of: texts) { index, features in
      scores[index].assign(forward(features))
      knownCounts.append(features.count)
    }
    return knownCounts
  }

  /// With the units that the text turns off held off, the network is linear, so the parts add up exactly.
  package func attribution(for text: String, along direction: [Float]) -> Attribution {
    let features = extractor.features(of: text)
    var activeUnits: [[UInt32]] = []
    let scores = SparseVector.with(ids: features.map { UInt32($0.id) }, values: features.map(\.value)) {
      forward($0) { activeUnits.append($0) }
    }
    var gradient = direction
    for (layer, units) in zip(layers.dropFirst(), activeUnits).reversed() {
      var below = [Float](repeating: 0, count: layer.inputCount)
      for unit in units.map(Int.init) { below[unit] = Float(dot(layer.weights.row(unit), gradient)) }
      gradient = below
    }
    let parts = features.map { ($0.id, Double($0.value) * dot(layers[0].weights.row($0.id), gradient)) }
    return extractor.attribution(
      of: parts, in: text, bias: parts.reduce(dot(scores, direction)) { $0 - $1.1 })
  }

  /// A feature's weight is taken to be what it adds to a label's lead in a text that has nothing else.
  package func strongestFeatures(count: Int) -> [[WeightedFeature]] {
    let prior = forward(SparseVector())
    return extractor.strongestFeatures(count: count, labelCount: labelCount) { id in
      let gains = zip(SparseVector.with(ids: [UInt32(id)], values: [1]) { forward($0) }, prior).map(-)
      let mean = gains.reduce(0, +) / Float(gains.count)
      return gains.map { $0 - mean }
    }
  }

  /// The scores. A ReLU leaves many units at zero, so every layer sums only the rows of those that are not.
  private func forward(
    _ features: SparseVector, seeingActiveUnits see: ([UInt32]) -> Void = { _ in }
  ) -> [Float] {
    var outputs = Array(layers[0].bias.buffer)
    outputs.withVectorView { layers[0].weights.addRows(features, to: $0) }
    for layer in layers.dropFirst() {
      let units = (0..<UInt32(outputs.count)).filter { outputs[Int($0)] > 0 }
      let activations = units.map { outputs[Int($0)] }
      see(units)
      outputs = Array(layer.bias.buffer)
      outputs.withVectorView { sums in
        SparseVector.with(ids: units, values: activations) { layer.weights.addRows($0, to: sums) }
      }
    }
    return outputs
  }
}

extension NetworkScorer {
  package init(component: ModelComponent, labelCount: Int) throws {
    try component.expect(kind: Self.kind)
    extractor = try component.child("features")
    layers = try (0..<max(1, component.children.count - 1)).map { try component.child("layer_\($0)") }
    try component.require(
      [extractor.featureCount] + layers.map(\.outputCount) == layers.map(\.inputCount) + [labelCount],
      "its layers do not match its features and labels")
  }

  package static func component(features: FeatureExtractor, layers: [DenseLayer]) -> ModelComponent {
    var component = ModelComponent(kind: kind, children: ["features": features.component])
    for (index, layer) in layers.enumerated() { component.children["layer_\(index)"] = layer.component }
    return component
  }
}
