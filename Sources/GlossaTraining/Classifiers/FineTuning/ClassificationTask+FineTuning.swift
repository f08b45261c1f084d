import Glossa

extension ClassificationTask {
  /// What a text's vector is multiplied by, so that its cosines with the labels' vectors serve as log odds.
  private static let cosineScale: Float = 10

  /// The training texts as examples for an encoder, with the labels' names where examples are few.
  ///
  /// - Parameter vectors: Each text's frozen vector. Those of the first split's training rows start the head.
  func fineTuningProblem(for encoder: TunableEncoder, markup: Markup, vectors: [StoredArray<Float>])
    -> FineTuningProblem
  {
    let embedder = encoder.embedder
    func examples(of text: String, source: Int, labels: [Int]) -> [FineTuningProblem.Example] {
      let pieces = embedder.tokenizer.pieces(of: text)
      let windows = PieceWindow.covering(
        sequence: 0, length: pieces.count, capacity: embedder.capacity, margin: 0)
      // The start and the end of a long text say most about it.
      return (windows.prefix(1) + windows.dropFirst().suffix(1)).map { window in
        let sequence = embedder.tokenizer.addingSpecialTokens(to: pieces[window.context])
        return .init(source: source, pieces: sequence, runs: [sequence.indices], targets: [labels])
      }
    }
    var all = Parallel.map(trainingCount) {
      examples(of: markup.removed(from: texts[$0]), source: $0, labels: targets[$0])
    }
    for label in labels.indices where hasFewExamples && !isMultiLabel {
      guard let name = Self.words(inLabel: labels[label]) else { continue }
      all.append(examples(of: name, source: Self.nameSource, labels: [label]))
    }
    return FineTuningProblem(
      network: encoder.network, examples: all.flatMap { $0 }, head: startingHead(vectors: vectors),
      scalesToUnitLength: true, loss: CrossEntropy(isMultiLabel: isMultiLabel, labelWeights: labelWeights))
  }

  /// The source of the examples that are labels' names.
  static let nameSource = -1

  /// "card arrival" for `card_arrival` or `CardArrival`; nil for a code such as `LABEL_3` or `A`.
  static func words(inLabel label: String) -> String? {
    guard !label.contains(where: \.isNumber), label.count(where: \.isLetter) > 1 else { return nil }
    return LabelName(label).wording.split { !$0.isLetter }.joined(separator: " ")
  }

  /// Each label starts as the direction from the mean of all the vectors to the mean of its own.
  ///
  /// A random head would first pull the encoder about at random (Kumar et al., 2022).
  private func startingHead(vectors: [StoredArray<Float>]) -> DenseLayer {
    let rows = splits[0].training
    let directions = MatrixView(rowCount: labels.count, columnCount: vectors[0].count)
    let centre = MutableBuffer<Float>(zeros: directions.columnCount)
    var counts = [Float](repeating: 0, count: labels.count)
    for row in rows {
      centre.vector.add(vectors[row].vector, times: 1 / Float(rows.count))
      for label in targets[row] {
        directions[label].add(vectors[row].vector)
        counts[label] += 1
      }
    }
    let bias = labels.indices.map { label -> Float in
      let direction = directions[label]
      direction.add(centre.vector, times: -counts[label])
      direction.scaleToUnitLength()
      direction.scale(by: Self.cosineScale)
      let odds = (counts[label] + 1) / (Float(rows.count) + 1 - counts[label])
      return (isMultiLabel ? logf(odds) : 0) - Float(BLAS.dot(direction, centre.vector))
    }
    let weights = transposed(Array(directions.elements), columnCount: directions.columnCount)
    return DenseLayer(weights: weights, bias: bias, precision: .float32)
  }
}
