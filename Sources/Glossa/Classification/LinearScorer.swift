/// scores = bias + Σ value · (weights[feature] + shared), over a text's features.
///
/// With two labels there may be one column, which holds the second label's scores; the first's are their negatives.
package struct LinearScorer: TextScorer {
  package static let kind = "linear"

  package let extractor: FeatureExtractor
  private let weights: WeightMatrix
  private let columnBias: [Float]
  /// A row that is part of every feature's weights, which lets naive Bayes be stored sparsely.
  private let shared: [Float]?
  private let labelCount: Int

  package var features: FeatureExtractor? { extractor }
  package var batchSize: Int { 64 }

  /// Each label's score for a text with no known feature.
  package var bias: [Float] { byLabel(columnBias) }

  /// A feature's weight for each label.
  package func weights(ofFeature id: Int) -> [Float] {
    let row = weights.row(id)
    return byLabel(shared.map { zip(row, $0).map(+) } ?? row)
  }

  package func score(_ texts: ArraySlice<String>, into scores: MatrixView) -> [Int] {
    var knownCounts: [Int] = []
    extractor.forEachVector(of: texts) { index, features in
      let row = scores[index]
      let columns = row.part(labelCount - columnBias.count..<labelCount)
      columns.assign(columnBias)
      weights.addRows(features, to: columns)
      if let shared {
        let total = features.total
        for column in shared.indices { columns[column] += total * shared[column] }
      }
      if columns.count < labelCount { row[0] = -row[1] }
      knownCounts.append(features.count)
    }
    return knownCounts
  }

  package func attribution(for text: String, along direction: [Float]) -> Attribution {
    let parts = extractor.features(of: text).map {
      ($0.id, Double($0.value) * dot(weights(ofFeature: $0.id), direction))
    }
    return extractor.attribution(of: parts, in: text, bias: dot(bias, direction))
  }

  package func strongestFeatures(count: Int) -> [[WeightedFeature]] {
    extractor.strongestFeatures(count: count, labelCount: labelCount) { id in
      let row = weights(ofFeature: id)
      // Naive Bayes has only negative weights, which mean something beside one another.
      let mean = shared == nil ? 0 : row.reduce(0, +) / Float(row.count)
      return mean == 0 ? row : row.map { $0 - mean }
    }
  }

  private func byLabel(_ row: [Float]) -> [Float] { row.count == labelCount ? row : [-row[0], row[0]] }
}

extension LinearScorer {
  package init(component: ModelComponent, labelCount: Int) throws {
    try component.expect(kind: Self.kind)
    self.labelCount = labelCount
    extractor = try component.child("features")
    weights = try component.child("weights")
    let width = weights.columnCount
    try component.require(
      weights.rowCount == extractor.featureCount && (width == labelCount || (width, labelCount) == (1, 2)),
      "its weights do not match its features and labels")
    columnBias = Array(try component.section("bias", count: width) as StoredArray<Float>)
    shared =
      component.sections["shared"] == nil
      ? nil : Array(try component.section("shared", count: width) as StoredArray<Float>)
  }

  package static func component(
    features: FeatureExtractor, weights: WeightMatrix, bias: [Float], shared: [Float]? = nil
  ) -> ModelComponent {
    var component = ModelComponent(
      kind: kind, sections: ["bias": StoredArray(bias).bytes],
      children: ["features": features.component, "weights": weights.component])
    component.sections["shared"] = shared.map { StoredArray($0).bytes }
    return component
  }
}

extension FeatureExtractor {
  /// For each label, the `count` features with the largest positive weights. Runs of characters are listed
  /// only by a model that has no word features, since words are what people can read.
  package func strongestFeatures(count: Int, labelCount: Int, weights: (Int) -> [Float])
    -> [[WeightedFeature]]
  {
    typealias Entry = (id: Int, weight: Float)
    func strongest(_ entries: [Entry]) -> [Entry] {
      Array(entries.sorted { ($0.weight, $1.id) > ($1.weight, $0.id) }.prefix(max(0, count)))
    }
    let listed = rules.settings.wordGrams == nil ? featureCount : vocabulary.firstCharacterRun
    let blocks = Parallel.mapBlocks(of: listed, size: 1 << 15) { ids in
      var entries = [[Entry]](repeating: [], count: labelCount)
      var floors = [Float](repeating: 0, count: labelCount)
      for id in ids {
        for (label, weight) in weights(id).enumerated() where weight > floors[label] {
          entries[label].append((id, weight))
          guard entries[label].count / 2 > count else { continue }
          entries[label] = strongest(entries[label])
          floors[label] = entries[label].last?.weight ?? .infinity
        }
      }
      return entries
    }
    return (0..<labelCount).map { label in
      strongest(blocks.flatMap { $0[label] }).map {
        WeightedFeature(name: vocabulary.name(of: $0.id), weight: Double($0.weight))
      }
    }
  }
}
