import Glossa

/// Texts that are about one thing.
public struct Topic: Sendable, Equatable {
  /// The topic's number, from 1 for the largest.
  public let number: Int
  /// How many rows have it, copies included.
  public let count: Int
  /// The words and pairs of words that tell it from the others, the most telling first.
  public let keywords: [String]
  /// Its most typical texts, of which none is a near-copy of another.
  public let examples: [String]

  package var json: JSONValue {
    [
      "topic": JSONValue(number), "count": JSONValue(count), "keywords": JSONValue(keywords),
      "examples": JSONValue(examples),
    ]
  }
}
