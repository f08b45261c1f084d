/// A linear model over a pretrained encoder's vector of the text, beside the text's sparse features.
package struct TransferScorer: TextScorer {
  package static let kind = "transfer"

  private let encoder: TextEncoder
  /// A row for each number of the encoder's vector at unit length, and a column for each label.
  private let weights: WeightMatrix
  private let sparse: LinearScorer

  package var features: FeatureExtractor? { sparse.extractor }
  package var batchSize: Int { 32 }

  private var markup: Markup { sparse.extractor.rules.settings.markup }

  /// The encoder's vectors as this scorer reads them: of the texts without markup, and at unit length.
  package static func vectors(
    of texts: some Sequence<String>, markup: Markup, encoder: TextEncoder, report: EmbeddingReport
  ) rethrows -> StoredArray<Float> {
    try encoder.textVectors(for: texts.map(markup.removed), unitLength: true, report: report)
  }

  package func score(_ texts: ArraySlice<String>, into scores: MatrixView) -> [Int] {
    let knownCounts = sparse.score(texts, into: scores)
    let vectors = withThreadLimit(1) { Self.vectors(of: texts, markup: markup, encoder: encoder) { _, _ in } }
    let rows = MatrixView(reading: vectors, columnCount: encoder.dimension)
    for index in knownCounts.indices { weights.addProduct(of: rows[index], to: scores[index]) }
    return zip(knownCounts, texts).map { $0 + encoder.knownPieceCount(in: markup.removed(from: $1)) }
  }

  package func attribution(for text: String, along direction: [Float]) -> Attribution {
    var attribution = sparse.attribution(for: text, along: direction)
    let axis = (0..<weights.rowCount).map { Float(dot(weights.row($0), direction)) }
    let meaning = dot(Array(Self.vectors(of: [text], markup: markup, encoder: encoder) { _, _ in }), axis)
    guard !attribution.words.isEmpty else {
      attribution.bias += meaning
      return attribution
    }
    attribution.features.append(WeightedFeature(name: "(meaning)", weight: meaning))

    let utf8 = Array(text.utf8)
    let words = attribution.words.map {
      markup.removed(from: String(decoding: utf8[$0.range], as: UTF8.self))
    }
    let parts = shares(of: words, along: axis)
    // The two special tokens that an encoder puts around a text hold a part too, which all the words share.
    let rest = meaning - parts.reduce(0, +)
    for index in parts.indices {
      attribution.words[index].amount += parts[index] + rest / Double(parts.count)
    }
    return attribution
  }

  /// Each word's part in `axis · v`, where v is the sum of the words' contextual vectors at unit length.
  private func shares(of words: [String], along axis: [Float]) -> [Double] {
    let all = encoder.wordVectors(for: [words]) { _, _ in }
    let vectors = words.indices.map { Array(all.part($0 * axis.count..<($0 + 1) * axis.count)) }
    let sum = vectors.reduce(axis.map { _ in 0 }) { zip($0, $1).map(+) }
    let length = dot(sum, sum).squareRoot()
    return vectors.map { length > 0 ? dot($0, axis) / length : 0 }
  }

  package func strongestFeatures(count: Int) -> [[WeightedFeature]] { sparse.strongestFeatures(count: count) }
}

extension TransferScorer {
  package init(component: ModelComponent, labelCount: Int) throws {
    try component.expect(kind: Self.kind)
    encoder = try component.child("encoder")
    weights = try component.child("weights")
    sparse = try LinearScorer(component: component.child(named: "sparse"), labelCount: labelCount)
    try component.require(
      weights.rowCount == encoder.dimension && weights.columnCount == labelCount,
      "its weights do not match its encoder and labels")
  }

  /// `sparse` is the component of a `LinearScorer`.
  package static func component(encoder: TextEncoder, weights: WeightMatrix, sparse: ModelComponent)
    -> ModelComponent
  {
    ModelComponent(
      kind: kind, children: ["encoder": encoder.component, "weights": weights.component, "sparse": sparse])
  }
}

extension Markup {
  /// The text as it reads, without tags and with references decoded.
  package func removed(from text: String) -> String {
    var text = text
    var html = HTMLText()
    return self == .html && text.withUTF8({ html.read($0) })
      ? String(decoding: html.bytes, as: UTF8.self) : text
  }
}
