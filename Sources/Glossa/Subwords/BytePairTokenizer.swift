/// RoBERTa's tokenizer: it spells each word in bytes, and then merges neighbours in the order that they were
/// learned (Sennrich et al., 2016; Radford et al., 2019).
///
/// It gives the ids that Hugging Face's `tokenizers` gives.
package struct BytePairTokenizer: SubwordTokenizer {
  package static let kind = "byte_pairs"

  private typealias Bytes = UnsafeBufferPointer<UInt8>

  private struct Settings: Codable {
    /// Whether a text's first word is spelled like the others, with a space before it.
    var addsSpace: Bool
  }

  private let vocabulary: SubwordVocabulary
  private let merges: BytePairMerges
  private let settings: Settings
  /// The piece for each byte.
  private let bytePieces: [UInt32]

  /// Fails if the vocabulary lacks a byte, or a piece that one of `merges` names or makes.
  package init?(vocabulary: SubwordVocabulary, merges: [(String, String)], addsSpace: Bool) {
    guard let merges = BytePairMerges(merges, of: vocabulary.pieces) else { return nil }
    self.init(vocabulary: vocabulary, merges: merges, settings: Settings(addsSpace: addsSpace))
  }

  private init?(vocabulary: SubwordVocabulary, merges: BytePairMerges, settings: Settings) {
    self.vocabulary = vocabulary
    self.merges = merges
    self.settings = settings
    bytePieces = ByteLevelPreTokenizer.alphabet.compactMap { vocabulary.pieces.id(of: String($0)) }
    guard bytePieces.count == 256, merges.results.count == merges.pairs.count,
      merges.results.allSatisfy({ $0 < vocabulary.pieces.count })
    else { return nil }
  }

  package var pieceCount: Int { vocabulary.pieces.count }
  package var specialTokens: SpecialTokens { vocabulary.specialTokens }

  package func name(ofPiece id: UInt32) -> String { vocabulary.pieces[Int(id)] }

  package func pieces(of text: String) -> [UInt32] {
    vocabulary.pieces(of: text) { stretch, pieces in
      let space = UInt8(ascii: " ")
      let spaced = settings.addsSpace && stretch[0] != space ? [space] + stretch : Array(stretch)
      spaced.withUnsafeBufferPointer { ByteLevelPreTokenizer.forEachWord(in: $0) { pieces += spelled($0) } }
    }
  }

  package func pieces(ofWord word: String) -> [UInt32] { word.isEmpty ? [] : pieces(of: " " + word) }

  /// Bytes spell anything. So where the vocabulary is nearly all ASCII, only an ASCII word that is one piece
  /// counts as known.
  package func coverage(of texts: [String]) -> WordCoverage {
    let space = ByteLevelPreTokenizer.alphabet[0x20]
    let asciiCount = (0..<pieceCount).count {
      vocabulary.pieces[$0].unicodeScalars.allSatisfy { $0.isASCII || $0 == space }
    }
    let isEnglish = 10 * asciiCount > 9 * pieceCount
    var coverage = WordCoverage()
    for text in texts {
      Array(" \(text.lowercased())".utf8).withUnsafeBufferPointer { bytes in
        ByteLevelPreTokenizer.forEachWord(in: bytes) { word in
          let letters = word.trimming(word.indices)
          guard !letters.isEmpty, ScalarTraits(word.scalar(at: letters.lowerBound).value).isLetter else {
            return
          }
          let isKnown = !isEnglish || (word.allSatisfy(UTF8.isASCII) && spelled(word).count == 1)
          coverage.add(byteCount: letters.count, isKnown: isKnown)
        }
      }
    }
    return coverage
  }

  private func spelled(_ word: Bytes) -> [UInt32] { merges.applied(to: word.map { bytePieces[Int($0)] }) }
}

extension BytePairTokenizer {
  package var essentialPieces: [Int] { vocabulary.reservedPieces + bytePieces.map { Int($0) } }

  package var ingredients: [Int: [Int]] {
    var ingredients: [Int: [Int]] = [:]
    for (rank, result) in merges.results.enumerated() {
      let pair = merges.pairs.pair(at: rank)
      ingredients[Int(result), default: []] += [pair.first, pair.second].filter { $0 < pieceCount }.map {
        Int($0)
      }
    }
    return ingredients
  }

  package func keeping(_ ids: [Int]) -> BytePairTokenizer? {
    vocabulary.keeping(ids).flatMap {
      BytePairTokenizer(
        vocabulary: $0, merges: merges.renumbered(by: Renumbering(keeping: ids)), settings: settings)
    }
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    let merges = BytePairMerges(
      pairs: try component.child("merges"), results: try component.section("results"))
    guard
      let tokenizer = Self(vocabulary: try component.child("vocabulary"), merges: merges, settings: settings)
    else { throw component.damaged("its merges do not fit its vocabulary") }
    self = tokenizer
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, settings: settings, sections: ["results": merges.results.bytes],
      children: ["vocabulary": vocabulary.component, "merges": merges.pairs.component])
  }
}
