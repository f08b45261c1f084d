/// A classifier that was fine-tuned elsewhere: an encoder's vector of the text, a hidden layer, and the scores.
package struct ImportedScorer: TextScorer {
  package static let kind = "imported_head"

  package enum Activation: String, Codable, Sendable { case tanh, relu }

  private struct Settings: Codable { var activation: Activation }

  /// An explanation runs the encoder once for each group of words, so a long text's are grouped.
  private static let mostGroups = 48

  private let encoder: TextEncoder
  private let hidden: DenseLayer
  private let output: DenseLayer
  private let settings: Settings

  package var features: FeatureExtractor? { nil }
  package var batchSize: Int { 32 }

  package func score(_ texts: ArraySlice<String>, into scores: MatrixView) -> [Int] {
    let vectors = withThreadLimit(1) { encoder.textVectors(for: Array(texts)) { _, _ in } }
    let units = MatrixView(rowCount: texts.count, columnCount: hidden.outputCount)
    var scratch = ScratchBuffer()
    hidden.apply(
      to: MatrixView(reading: vectors, columnCount: encoder.dimension), into: units, scratch: &scratch)
    let values = units.elements
    for index in values.indices {
      values[index] = settings.activation == .tanh ? tanhf(values[index]) : max(0, values[index])
    }
    output.apply(to: units, into: scores, scratch: &scratch)
    return texts.map(encoder.knownPieceCount(in:))
  }

  /// A word's part is what the score loses without it. The bias is the rest.
  package func attribution(for text: String, along direction: [Float]) -> Attribution {
    let bytes = Array(text.utf8)
    let words = bytes.withUnsafeBufferPointer(Tokenizer().ranges(in:))
    let size = 1 + (words.count - 1) / Self.mostGroups
    let groups = stride(from: 0, to: words.count, by: max(1, size)).map { words[$0...].prefix(size) }
    let shortened: [String] = groups.map { group in
      let before = bytes[..<group[group.startIndex].lowerBound]
      let after = bytes[group[group.endIndex - 1].upperBound...]
      return String(decoding: before + after, as: UTF8.self)
    }
    let scores = MatrixView(rowCount: 1 + groups.count, columnCount: direction.count)
    _ = score(ArraySlice([text] + shortened), into: scores)
    let whole = dot(Array(scores[0]), direction)
    var attribution = Attribution(bias: whole, features: [], words: [])
    for (index, group) in groups.enumerated() {
      let loss = whole - dot(Array(scores[1 + index]), direction)
      attribution.words += group.map { ($0, loss / Double(group.count)) }
      attribution.bias -= loss
    }
    if !groups.isEmpty {
      attribution.features = [WeightedFeature(name: "(meaning)", weight: whole - attribution.bias)]
    }
    return attribution
  }

  package func strongestFeatures(count: Int) -> [[WeightedFeature]] {
    Array(repeating: [], count: output.outputCount)
  }
}

extension ImportedScorer {
  package init(component: ModelComponent, labelCount: Int) throws {
    settings = try component.settings(ofKind: Self.kind)
    encoder = try component.child("encoder")
    hidden = try component.child("hidden")
    output = try component.child("output")
    try component.require(
      hidden.inputCount == encoder.dimension && output.inputCount == hidden.outputCount
        && output.outputCount == labelCount, "its weights do not match its encoder and labels")
  }

  package static func component(
    encoder: TextEncoder, hidden: DenseLayer, activation: Activation, output: DenseLayer
  )
    -> ModelComponent
  {
    ModelComponent(
      kind: kind, settings: Settings(activation: activation),
      children: ["encoder": encoder.component, "hidden": hidden.component, "output": output.component])
  }
}
