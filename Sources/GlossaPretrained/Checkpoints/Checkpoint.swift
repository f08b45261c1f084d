import Glossa

/// A network's published weights, converted to Glossa's layout and to 16 bits.
struct Checkpoint {
  private let tensors: Safetensors
  private let architecture: Architecture
  private let prefix: String

  private static let pieceTable = "embeddings.word_embeddings.weight"

  init(_ tensors: Safetensors, architecture: Architecture) {
    self.tensors = tensors
    self.architecture = architecture
    prefix = tensors.contains(Self.pieceTable) ? "" : architecture.family.prefix
  }

  private var width: Int { architecture.width }

  /// The network, for sequences of at most `longest` pieces.
  func network(longest: Int, monitor: ProgressMonitor) throws -> Transformer {
    let positions = try positions(count: longest)
    let layers = try Parallel.map(architecture.layerCount) { index in
      try monitor.report("Reading the encoder", index, of: architecture.layerCount)
      return try layer(index)
    }
    return Transformer(
      pieces: WeightMatrix(try values(Self.pieceTable, [nil, width]), columnCount: width, precision: .int16),
      positions: positions, normalization: try normalization("embeddings.LayerNorm"),
      headCount: architecture.headCount, relativePositionBias: try offsetBias(reach: positions.rowCount - 1),
      layers: layers)
  }

  /// The scorer of a model that was fine-tuned to classify texts.
  func textHead(over encoder: TextEncoder, labelCount: Int) throws -> ModelComponent {
    let head = architecture.family.textHead
    return ImportedScorer.component(
      encoder: encoder, hidden: try dense(at: [head.hidden], from: width, to: width),
      activation: head.activation,
      output: try dense(at: [head.output], from: width, to: labelCount))
  }

  /// The last layer of a model that was fine-tuned to tag: a row of weights for each input, and then the biases.
  func tokenHead(labelCount: Int) throws -> [[Float]] {
    let weights = try tensors.values(of: "classifier.weight", shape: [labelCount, width])
    let rows = (0..<width).map { input in (0..<labelCount).map { weights[$0 * width + input] } }
    return rows + [try tensors.values(of: "classifier.bias", shape: [labelCount])]
  }

  /// Every piece is in the first segment, so that segment's vector is added to each position's.
  private func positions(count: Int) throws -> WeightMatrix {
    let table = try values("embeddings.position_embeddings.weight", [nil, width])
    var kept = Array(table.dropFirst(architecture.family.firstPosition * width).prefix(count * width))
    let segments = "embeddings.token_type_embeddings.weight"
    if tensors.contains(prefix + segments) {
      let segment = try values(segments, [nil, width])
      for index in kept.indices { kept[index] += segment[index % width] }
    }
    return WeightMatrix(kept, columnCount: width, precision: .int16)
  }

  private func layer(_ index: Int) throws -> TransformerLayer {
    let (family, expanded) = (architecture.family, architecture.expandedWidth)
    func named(_ part: String) -> String { "\(family.layers).\(index).\(part)" }
    return try TransformerLayer(
      projection: dense(family.projections.map(named), from: width, to: width),
      attentionOutput: dense([named(family.attentionOutput)], from: width, to: width),
      attentionNormalization: normalization(named(family.attentionNormalization)),
      feedForwardUp: dense([named(family.feedForwardUp)], from: width, to: expanded),
      feedForwardDown: dense([named(family.feedForwardDown)], from: expanded, to: width),
      outputNormalization: normalization(named(family.outputNormalization)))
  }

  private func dense(_ names: [String], from inputs: Int, to outputs: Int) throws -> DenseLayer {
    try dense(at: names.map { prefix + $0 }, from: inputs, to: outputs)
  }

  /// One layer that gives the outputs of all of `paths`, side by side. PyTorch stores a row for each output.
  private func dense(at paths: [String], from inputs: Int, to outputs: Int) throws -> DenseLayer {
    let weights = try paths.map { try tensors.values(of: $0 + ".weight", shape: [outputs, inputs]) }.reduce(
      [], +)
    let bias = try paths.flatMap { try tensors.values(of: $0 + ".bias", shape: [outputs]) }
    return DenseLayer(weights: transposed(weights, columnCount: inputs), bias: bias)
  }

  private func normalization(_ name: String) throws -> LayerNormalization {
    let (gain, bias) = tensors.contains(prefix + name + ".gamma") ? (".gamma", ".beta") : (".weight", ".bias")
    return try LayerNormalization(
      gain: values(name + gain, [width]), bias: values(name + bias, [width]), epsilon: architecture.epsilon)
  }

  /// Spells out MPNet's bias for each head and each offset of a key from its query.
  private func offsetBias(reach: Int) throws -> [Float]? {
    guard let name = architecture.family.relativePositionBias, reach >= 0 else { return nil }
    let heads = architecture.headCount
    let table = try values(name, [32, heads])
    let buckets = (-reach...reach).map(Self.bucket(ofOffset:))
    return (0..<heads).flatMap { head in buckets.map { table[$0 * heads + head] } }
  }

  /// Each direction has 16 buckets: one for each distance below 8, then wider ones up to a distance of 128.
  static func bucket(ofOffset offset: Int) -> Int {
    let distance = abs(offset)
    // ⌊8 + 8 · log(d / 8) / log(128 / 8)⌋ is ⌊log₂ d²⌋ + 2, which needs no rounding.
    let logarithm = Int.bitWidth - 1 - (distance * distance).leadingZeroBitCount
    return (offset > 0 ? 16 : 0) + (distance < 8 ? distance : min(15, logarithm + 2))
  }

  private func values(_ name: String, _ shape: [Int?]) throws -> [Float] {
    try tensors.values(of: prefix + name, shape: shape)
  }
}
