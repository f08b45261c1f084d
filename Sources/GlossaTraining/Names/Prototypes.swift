import Glossa

/// A vector for each label that its texts lie around: its name's, drawn towards its examples, and then towards the
/// unlabelled texts that are nearest to it, as in seeded k-means (Basu et al., 2002).
struct Prototypes {
  /// What an example counts for, where the name counts 1.
  private static let exampleWeight: Float = 0.75
  /// What a name and its examples count for, beside the mean of the unlabelled texts.
  private static let anchorWeight: Float = 0.3
  private static let roundCount = 5
  /// How firmly an unlabelled text goes to its nearest prototype alone.
  private static let inverseTemperature: Float = 50

  /// A row for each label, at length 1.
  let vectors: MatrixView
  /// How many examples the rarer labels have: nine labels in ten have at least as many.
  let rareExampleCount: Int
  /// With how many examples a label regression is about as accurate as these prototypes.
  let worth: Float

  init(names: MatrixView, examples: MatrixView, labels: [[Int]], unlabeled: MatrixView?) {
    let anchors = names.gathering(Array(0..<names.rowCount))
    var counts = [Int](repeating: 0, count: names.rowCount)
    for (example, own) in labels.enumerated() {
      for label in own {
        anchors[label].add(examples[example], times: Self.exampleWeight)
        counts[label] += 1
      }
    }
    if counts.contains(0) { Self.remove(direction: examples.meanRow, from: anchors) }
    vectors = anchors.gathering(Array(counts.indices))
    for label in counts.indices { vectors[label].scaleToUnitLength() }
    rareExampleCount = counts.sorted().dropFirst(counts.count / 10).first ?? 0
    worth = unlabeled?.rowCount ?? 0 > 0 ? 3 : 1
    guard let unlabeled, unlabeled.rowCount > 0, !counts.isEmpty else { return }
    for _ in 0..<Self.roundCount { move(towards: unlabeled, from: anchors) }
  }

  /// All texts have something in common that a bare name lacks, and it would draw them to the labels with examples.
  private static func remove(direction: [Float], from anchors: MatrixView) {
    var direction = direction
    direction.withVectorView { axis in
      axis.scaleToUnitLength()
      for label in 0..<anchors.rowCount {
        anchors[label].add(axis, times: -Float(BLAS.dot(anchors[label], axis)))
      }
    }
  }

  private func move(towards texts: MatrixView, from anchors: MatrixView) {
    let shares = MatrixView(rowCount: texts.rowCount, columnCount: vectors.rowCount)
    Parallel.forEachBlock(of: texts.rowCount, size: 512) { block in
      BLAS.multiply(texts.rows(block), vectors.transposed, into: shares.rows(block))
      for text in block { softmax(shares[text], temperature: 1 / Self.inverseTemperature) }
    }
    BLAS.multiply(shares.transposed, texts, into: vectors)
    for (label, share) in shares.meanRow.enumerated() {
      let mean = vectors[label]
      mean.scale(by: 1 / (share * Float(texts.rowCount) + 1))
      // The mean of scattered texts is short. It counts for less still, since such texts do not cluster by label.
      mean.scale(by: Float(BLAS.dot(mean, mean).squareRoot()))
      mean.add(anchors[label], times: Self.anchorWeight)
      mean.scaleToUnitLength()
    }
  }
}
