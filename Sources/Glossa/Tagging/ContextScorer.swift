/// An encoder, and the layers of it that give each word its vector in its context.
package struct ContextReader: Sendable {
  let encoder: TextEncoder
  let layers: [Int]

  package init(encoder: TextEncoder, layers: [Int]) {
    self.encoder =
      layers.max().map { $0 < encoder.layerCount ? encoder.keepingLayers($0) : encoder } ?? encoder
    self.layers = layers
  }

  /// How many numbers a word's vector has.
  package var width: Int { layers.count * encoder.dimension }

  /// A row of `width` numbers for each word of each sentence, in order.
  package func vectors(for sentences: [[String]], report: EmbeddingReport) rethrows -> StoredArray<Float> {
    try encoder.wordVectors(for: sentences, layers: layers, report: report)
  }
}

/// What a transfer tagger adds to its features' scores: a linear function of each word's vector.
package struct ContextScorer: Sendable {
  private let reader: ContextReader
  /// A row of states' weights for each component of a vector, then a row of biases.
  package let weights: StoredArray<Float>

  package init(reader: ContextReader, weights: StoredArray<Float>) {
    self.reader = reader
    self.weights = weights
  }

  var stride: Int { weights.count / (reader.width + 1) }

  /// A row of `stride` scores for each word of each sentence, in order, from `vectors` if they are at hand.
  func scores(for sentences: [[String]], vectors: StoredArray<Float>?) -> MatrixView {
    let vectors = vectors ?? reader.vectors(for: sentences) { _, _ in }
    let inputs = MatrixView(reading: vectors, columnCount: reader.width)
    let weights = MatrixView(reading: weights, columnCount: stride)
    let scores = MatrixView(rowCount: inputs.rowCount, columnCount: stride)
    scores.fillRows(with: weights[reader.width])
    // BLAS rounds a row by its place in the matrix, so a sentence's scores would depend on those before it.
    var start = 0
    for sentence in sentences where !sentence.isEmpty {
      let words = start..<start + sentence.count
      BLAS.multiply(inputs.rows(words), weights.rows(0..<reader.width), into: scores.rows(words), beta: 1)
      start = words.upperBound
    }
    return scores
  }
}

extension ContextScorer: StoredComponent {
  private struct Settings: Codable { var layers: [Int] }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: "context_scorer")
    let encoder: TextEncoder = try component.child("encoder")
    try component.require(
      (1...16).contains(settings.layers.count)
        && settings.layers.allSatisfy { (0...encoder.layerCount).contains($0) },
      "its layers are impossible")
    self.init(
      reader: ContextReader(encoder: encoder, layers: settings.layers),
      weights: try component.section("weights"))
    try component.require(
      reader.width > 0 && weights.count % (reader.width + 1) == 0, "its weights do not match its encoder")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "context_scorer", settings: Settings(layers: reader.layers), sections: ["weights": weights.bytes],
      children: ["encoder": reader.encoder.component])
  }
}
