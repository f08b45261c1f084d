/// Turns a text's term counts into feature values.
///
/// Word terms and character terms are each scaled to unit length, if lengths are normalized. Terms outside
/// the vocabulary count towards that length, each occurrence as one rare term, so that a text of mostly new
/// words gets small values and an unsure prediction.
package struct TermScaling: Sendable {
  package let weighting: TermWeighting
  package let normalizes: Bool
  /// Present under TF-IDF only.
  let frequencies: InverseFrequencies?

  package init(
    weighting: TermWeighting, normalizes: Bool, frequencies: @autoclosure () throws -> InverseFrequencies
  ) rethrows {
    self.weighting = weighting
    self.normalizes = normalizes
    self.frequencies = weighting == .tfidf ? try frequencies() : nil
  }

  /// Writes `terms.count` values.
  package func scale(_ terms: TermCounts, into values: UnsafeMutablePointer<Float>) {
    var start = 0
    func scale(_ block: TermCounts.Block) {
      let part = UnsafeMutableBufferPointer(start: values + start, count: Int(block.known))
      let squares = weigh(ids: terms.ids + start, counts: terms.counts + start, into: part)
      start += part.count
      let rarest = frequencies?.ofUnknownTerm ?? 1
      let length = (squares + Float(block.unknown) * rarest * rarest).squareRoot()
      guard normalizes, length > 0 else { return }
      let factor = 1 / length
      for index in part.indices { part[index] *= factor }
    }
    scale(terms.words)
    scale(terms.characters)
  }

  /// Returns the sum of the squares of the values.
  private func weigh(
    ids: UnsafePointer<UInt32>, counts: UnsafePointer<UInt16>, into values: UnsafeMutableBufferPointer<Float>
  ) -> Float {
    var squares: Float = 0
    if let rarities = frequencies?.sixteenths.buffer {
      let dampened = Self.dampenedSixteenths.buffer
      for index in values.indices {
        let count = Int(counts[index])
        let value = (count < 256 ? dampened[count] : Self.dampen(count)) * Float(rarities[Int(ids[index])])
        values[index] = value
        squares += value * value
      }
    } else if weighting == .presence {
      values.update(repeating: 1)
      squares = Float(values.count)
    } else {
      for index in values.indices {
        values[index] = Float(counts[index])
        squares += values[index] * values[index]
      }
    }
    return squares
  }

  private static func dampen(_ count: Int) -> Float { (1 + logf(Float(count))) / 16 }
  private static let dampenedSixteenths = StoredArray((0..<256).map(dampen))
}
