/// Turns text into the ids of the word pieces that an encoder reads.
package protocol SubwordTokenizer: PieceInventory, StoredComponent {
  /// The kind of component that it is stored as.
  static var kind: String { get }

  var specialTokens: SpecialTokens { get }

  /// The ids of the pieces of one word of a sentence that is already cut into words.
  func pieces(ofWord word: String) -> [UInt32]

  /// How many of a text's own pieces are not the unknown one.
  func knownPieceCount(in text: String) -> Int

  func coverage(of texts: [String]) -> WordCoverage

  /// The tokenizer that has only the pieces with these rising ids, numbered from 0.
  ///
  /// If they include the essential pieces and each one's ingredients, it spells whatever this one spells, and in
  /// the same way wherever no piece of that spelling was dropped. If not, it may fail.
  func keeping(_ ids: [Int]) -> Self?
}

/// The ids of the pieces that stand for no text.
package struct SpecialTokens: Codable, Sendable {
  /// The piece for what cannot be spelled.
  package let unknown: UInt32
  /// The pieces before and after every sequence.
  package let start: UInt32
  package let end: UInt32

  package init(unknown: UInt32, start: UInt32, end: UInt32) {
    self.unknown = unknown
    self.start = start
    self.end = end
  }

  var all: [UInt32] { [unknown, start, end] }
}

/// The pieces of a list of words.
package struct WordSpelling: Sendable {
  package private(set) var pieces: [UInt32] = []
  /// For each piece, its word.
  package private(set) var owners: [Int] = []
  /// For each word, how many pieces it has: one or more.
  package private(set) var pieceCounts: [Int] = []

  fileprivate mutating func append(word: [UInt32]) {
    pieces += word
    owners += repeatElement(pieceCounts.count, count: word.count)
    pieceCounts.append(word.count)
  }
}

extension SubwordTokenizer {
  /// A sequence as the network reads it.
  package func addingSpecialTokens(to pieces: ArraySlice<UInt32>) -> [UInt32] {
    [specialTokens.start] + pieces + [specialTokens.end]
  }

  package func spelling(of words: [String]) -> WordSpelling {
    var spelling = WordSpelling()
    for word in words {
      let pieces = pieces(ofWord: word)
      spelling.append(word: pieces.isEmpty ? [specialTokens.unknown] : pieces)
    }
    return spelling
  }

  package func knownPieceCount(in text: String) -> Int {
    let unknown = specialTokens.unknown
    return pieces(of: text).count { $0 != unknown }
  }
}

/// Loads a tokenizer of any kind.
func subwordTokenizer(from component: ModelComponent) throws -> any SubwordTokenizer {
  let types: [any SubwordTokenizer.Type] = [
    WordPieceTokenizer.self, BytePairTokenizer.self, UnigramTokenizer.self, PrefixedTokenizer.self,
  ]
  guard let type = types.first(where: { $0.kind == component.kind }) else { throw component.unknownKind }
  return try type.init(component: component)
}
