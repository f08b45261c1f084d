/// How the number of times that a term occurs in a text becomes a feature's value.
public struct TermWeighting: Sendable, Hashable, Codable {
  package enum Formula: String, Codable, Sendable, CaseIterable { case counts, presence, tfidf }

  package let formula: Formula

  /// The number itself.
  public static let counts = TermWeighting(.counts)
  /// One, however often the term occurs.
  public static let presence = TermWeighting(.presence)
  /// (1 + ln count) · idf, so that rare terms weigh more and repeats weigh less.
  public static let tfidf = TermWeighting(.tfidf)

  package init(_ formula: Formula) { self.formula = formula }

  /// Decodes "counts", "presence" or "tfidf".
  public init(from decoder: any Decoder) throws { formula = try Formula(from: decoder) }

  /// Encodes the weighting's name.
  public func encode(to encoder: any Encoder) throws { try formula.encode(to: encoder) }
}

/// Inverse document frequencies, 1 + ln((1 + texts) / (1 + texts with the term)), in sixteenths.
package struct InverseFrequencies: Sendable {
  /// A byte for each term, and a last one for any term outside the vocabulary.
  let sixteenths: StoredArray<UInt8>

  package init(documentFrequencies: [UInt32], textCount: Int) {
    func encode(_ frequency: UInt32) -> UInt8 {
      UInt8(clamping: Int((16 * (1 + log(Double(1 + textCount) / (1 + Double(frequency))))).rounded()))
    }
    let common = (0..<256).map(encode)
    sixteenths = StoredArray((documentFrequencies + [1]).map { $0 < 256 ? common[Int($0)] : encode($0) })
  }

  init(sixteenths: StoredArray<UInt8>) { self.sixteenths = sixteenths }

  var ofUnknownTerm: Float { Float(sixteenths[sixteenths.count - 1]) / 16 }
}
