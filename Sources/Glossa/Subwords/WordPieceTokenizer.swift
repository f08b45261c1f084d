/// BERT's tokenizer: it cuts text at spaces and punctuation, and spells each word with the longest pieces
/// that its vocabulary has (Wu et al., 2016).
///
/// It gives the ids that Hugging Face's `tokenizers` gives.
package struct WordPieceTokenizer: SubwordTokenizer {
  package static let kind = "word_pieces"

  package struct Settings: Codable, Sendable {
    var lowercases: Bool
    var stripsAccents: Bool
    /// Whether each Han character is a word.
    var isolatesHan: Bool
    /// A word of more scalars than this is unknown.
    var longestWord: Int
    /// The piece for a word that cannot be spelled, and the special tokens around a sequence.
    package var unknown, start, end: String
    /// Pieces such as `[SEP]` that stand for themselves wherever a text holds them.
    var verbatim: [String]
    /// The same, but looked for after the text is normalized.
    var added: [String]

    package init(
      lowercases: Bool, stripsAccents: Bool, isolatesHan: Bool = true, longestWord: Int = 100,
      unknown: String = "[UNK]", start: String = "[CLS]", end: String = "[SEP]", verbatim: [String] = [],
      added: [String] = []
    ) {
      self.lowercases = lowercases
      self.stripsAccents = stripsAccents
      self.isolatesHan = isolatesHan
      self.longestWord = longestWord
      self.unknown = unknown
      self.start = start
      self.end = end
      self.verbatim = verbatim
      self.added = added
    }
  }

  private typealias Bytes = UnsafeBufferPointer<UInt8>

  private let vocabulary: StringTable
  private let settings: Settings
  private let preTokenizer: BertPreTokenizer
  package let specialTokens: SpecialTokens

  /// Numbers `pieces` in order. Fails if they lack one that `settings` names.
  package init?(pieces: [String], settings: Settings) {
    self.init(vocabulary: StringTable(pieces: pieces), settings: settings)
  }

  private init?(vocabulary: StringTable, settings: Settings) {
    guard let unknown = vocabulary.id(of: settings.unknown), let start = vocabulary.id(of: settings.start),
      let end = vocabulary.id(of: settings.end), (1...1000).contains(settings.longestWord)
    else { return nil }
    self.vocabulary = vocabulary
    self.settings = settings
    specialTokens = SpecialTokens(unknown: unknown, start: start, end: end)
    preTokenizer = BertPreTokenizer(settings: settings, vocabulary: vocabulary)
  }

  private var unknown: UInt32 { specialTokens.unknown }

  package var pieceCount: Int { vocabulary.count }

  package func name(ofPiece id: UInt32) -> String { vocabulary[Int(id)] }

  package func pieces(of text: String) -> [UInt32] {
    var pieces: [UInt32] = []
    preTokenizer.forEachWord(in: text) { word, id in
      if let id { pieces.append(id) } else { spell(word, appendingTo: &pieces) }
    }
    return pieces
  }

  package func pieces(ofWord word: String) -> [UInt32] { pieces(of: word) }

  /// An English vocabulary spells other languages too, but in scraps that it learned little about. So where
  /// the vocabulary is nearly all ASCII, only an ASCII word that is one piece counts as known.
  package func coverage(of texts: [String]) -> WordCoverage {
    let asciiCount = (0..<vocabulary.count).count { vocabulary.bytes(at: $0).allSatisfy(UTF8.isASCII) }
    let isEnglish = 10 * asciiCount > 9 * vocabulary.count
    var coverage = WordCoverage()
    for text in texts {
      preTokenizer.forEachWord(in: text) { word, id in
        guard id == nil, ScalarTraits(word.scalar(at: 0).value).isLetter else { return }
        var pieces: [UInt32] = []
        spell(word, appendingTo: &pieces)
        let isWhole = pieces.count == 1 && word.allSatisfy(UTF8.isASCII)
        coverage.add(byteCount: word.count, isKnown: pieces != [unknown] && (isWhole || !isEnglish))
      }
    }
    return coverage
  }

  /// Takes the longest piece that starts the word, and so on with the rest, whose pieces start with "##".
  private func spell(_ word: Bytes, appendingTo pieces: inout [UInt32]) {
    guard word.count(where: { !UTF8.isContinuation($0) }) <= settings.longestWord else {
      return pieces.append(unknown)
    }
    if let id = vocabulary.id(of: word) { return pieces.append(id) }
    let earlierCount = pieces.count
    var position = 0
    while position < word.count {
      let prefix = position == 0 ? "" : "##"
      guard let match = longestPiece(starting: Array(prefix.utf8) + word[position...], beyond: prefix.count)
      else {
        pieces.removeLast(pieces.count - earlierCount)
        return pieces.append(unknown)
      }
      pieces.append(match.id)
      position += match.length - prefix.count
    }
  }

  private func longestPiece(starting key: [UInt8], beyond shortest: Int) -> (id: UInt32, length: Int)? {
    key.withUnsafeBufferPointer { key in
      for length in (shortest + 1...key.count).reversed() {
        if length < key.count && UTF8.isContinuation(key[length]) { continue }
        if let id = vocabulary.id(of: key.part(0..<length)) { return (id, length) }
      }
      return nil
    }
  }
}

extension WordPieceTokenizer {
  /// The single characters, and any piece with a character that cannot stand alone in its place.
  package var essentialPieces: [Int] {
    let named = [settings.unknown, settings.start, settings.end] + settings.verbatim + settings.added
    let unspelled = (0..<pieceCount).filter { id in
      let name = vocabulary[id].unicodeScalars
      let continues = name.count > 2 && name.starts(with: "##".unicodeScalars)
      let characters = name.dropFirst(continues ? 2 : 0)
      return characters.count == 1
        || characters.enumerated().contains { place, character in
          vocabulary.id(of: (continues || place > 0 ? "##" : "") + String(character)) == nil
        }
    }
    return named.compactMap { vocabulary.id(of: $0) }.map { Int($0) } + unspelled
  }

  package func keeping(_ ids: [Int]) -> WordPieceTokenizer? {
    WordPieceTokenizer(vocabulary: vocabulary.selecting(ids), settings: settings)
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    guard let tokenizer = Self(vocabulary: try component.child("vocabulary"), settings: settings) else {
      throw component.damaged("its settings do not fit its vocabulary")
    }
    self = tokenizer
  }

  package var component: ModelComponent {
    ModelComponent(kind: Self.kind, settings: settings, children: ["vocabulary": vocabulary.component])
  }
}
