import Glossa

extension ModelFile {
  /// What is left for scores and metadata that are added later.
  private static let headroom = 2_000

  /// Makes the encoder of a finished model small enough for the file to fit in `limit` bytes. Nothing is learned
  /// again, so all its layers stay.
  ///
  /// - Parameter texts: Texts like those that the model will read. With none, the commonest pieces are kept.
  /// - Returns: What was given up, as sentences.
  package mutating func shrinkEncoder(toFit limit: Int, texts: [String]) throws -> [Message] {
    guard byteCount > limit, let encoder = try TextEncoder.first(in: root) else { return [] }
    let rest = byteCount - encoder.component.fileByteCount + Self.headroom
    let fitted = try EncoderBudget(limit: limit, leastRest: rest, hasTerms: false).fit(encoder, to: texts)
    root = fitted.frozen.replacingEncoder(in: root)
    return fitted.notes
  }
}
