import Glossa

extension TaggerTrainer {
  /// The encoder as a tagger of at most `maximumSize` bytes will hold it; nil without an encoder or a limit.
  ///
  /// - Parameters:
  ///   - parts: The parts of the tagger that are not learned, and so cannot be pruned.
  ///   - tuning: How the encoder will be fine-tuned, if it will be.
  func fittedEncoder(
    for data: SentenceData, problem: TaggingProblem, beside parts: [any StoredComponent],
    tuning: FineTuningOptions?
  ) throws -> FittedEncoder? {
    guard let maximumSize, let encoder else { return nil }
    let stride = problem.stride
    let vectorWidth = TokenVectors.layers(of: encoder).count * encoder.dimension * (tuning == nil ? 1 : 2)
    // The weights of the words' vectors and of the transitions take 32 bits.
    let weights: Int = 4 * (vectorWidth + stride + 4) * stride
    let fewestFeatures: Int = 3 * problem.features.featuresPerToken * (stride + 64)
    let header = 12_000 + problem.tags.labels.reduce(0) { $0 + 3 * $1.utf8.count + 64 }
    let fixed = parts.reduce(gazetteer?.file.byteCount ?? 0) { $0 + $1.component.fileByteCount }
    let sentences = data.corpus.prefix(data.trainingCount).map { $0.tokens.joined(separator: " ") }
    return try EncoderBudget(limit: maximumSize, leastRest: weights + fewestFeatures + header + fixed)
      .fit(encoder, to: sentences, tuning: tuning)
  }
}
