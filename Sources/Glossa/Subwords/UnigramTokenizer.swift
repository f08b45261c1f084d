/// SentencePiece's tokenizer, which XLM-R uses: it spells each word with the pieces whose probabilities have
/// the highest product (Kudo, 2018). A word starts with "▁", in place of the space before it.
///
/// It gives the ids that Hugging Face's `tokenizers` gives.
package struct UnigramTokenizer: SubwordTokenizer {
  package static let kind = "unigram"

  private typealias Bytes = UnsafeBufferPointer<UInt8>

  private struct Settings: Codable {
    /// Whether any run of white space parts two words. If not, each space starts a word, and nothing else does.
    var splitsAtWhitespace: Bool
  }

  /// The best spelling of a word up to some byte.
  private struct Path {
    let score: Double
    let lastPiece: UInt32
    let lastStart: Int
  }

  private static let wordStart: Unicode.Scalar = "▁"

  private let vocabulary: SubwordVocabulary
  /// The logarithm of each piece's probability. Tokens that were added later have none, and come last.
  private let scores: StoredArray<Double>
  private let settings: Settings
  private let unknownScore: Double
  /// In bytes.
  private let longestPiece: Int

  /// Fails if `scores` are not numbers for the first of the pieces, or if a piece is absurdly long.
  package init?(vocabulary: SubwordVocabulary, scores: StoredArray<Double>, splitsAtWhitespace: Bool) {
    guard scores.count <= vocabulary.pieces.count, scores.allSatisfy(\.isFinite), let lowest = scores.min()
    else {
      return nil
    }
    self.vocabulary = vocabulary
    self.scores = scores
    settings = Settings(splitsAtWhitespace: splitsAtWhitespace)
    unknownScore = lowest - 10
    longestPiece = scores.indices.reduce(0) { max($0, vocabulary.pieces.bytes(at: $1).count) }
    guard longestPiece <= 1024 else { return nil }
  }

  package var pieceCount: Int { vocabulary.pieces.count }
  package var specialTokens: SpecialTokens { vocabulary.specialTokens }

  package func name(ofPiece id: UInt32) -> String { vocabulary.pieces[Int(id)] }

  package func pieces(of text: String) -> [UInt32] {
    vocabulary.pieces(of: text) { stretch, pieces in forEachWord(in: stretch) { pieces += spelled($0) } }
  }

  package func pieces(ofWord word: String) -> [UInt32] { pieces(of: word) }

  /// Some scripts have no spaces, so this goes by letters: those that no piece holds are unknown.
  package func coverage(of texts: [String]) -> WordCoverage {
    var counts: [Unicode.Scalar: Int] = [:]
    for scalar in texts.lazy.flatMap(\.unicodeScalars) { counts[scalar, default: 0] += 1 }
    var coverage = WordCoverage()
    for (scalar, count) in counts where ScalarTraits(scalar).isLetter {
      let isKnown = !pieces(of: String(scalar)).contains(specialTokens.unknown)
      coverage.add(byteCount: count * UTF8.width(scalar), isKnown: isKnown)
    }
    return coverage
  }

  private func forEachWord(in text: Bytes, _ body: (Bytes) -> Void) {
    var word: [UInt8] = []
    var position = 0
    while position < text.count {
      let (scalar, end) = text.scalar(at: position)
      let isDropped = settings.splitsAtWhitespace && ScalarTraits(scalar).isWhitespace
      let isGap = isDropped || scalar == " " || scalar == Self.wordStart
      if isGap && !word.isEmpty {
        word.withUnsafeBufferPointer(body)
        word.removeAll(keepingCapacity: true)
      }
      if word.isEmpty && !isDropped { word += Self.wordStart.utf8 }
      if !isGap { word += text[position..<end] }
      position = end
    }
    if !word.isEmpty { word.withUnsafeBufferPointer(body) }
  }

  /// Viterbi's algorithm: best[end] = max over pieces that end there of best[start] + score(piece).
  private func spelled(_ word: Bytes) -> [UInt32] {
    var best = [Path?](repeating: nil, count: word.count + 1)
    for start in word.indices where !UTF8.isContinuation(word[start]) {
      let before = best[start]?.score ?? 0
      func extend(to end: Int, with piece: UInt32, score: Double) {
        if best[end].map({ before + score > $0.score }) ?? true {
          best[end] = Path(score: before + score, lastPiece: piece, lastStart: start)
        }
      }
      let scalarEnd = word.scalar(at: start).end
      for end in scalarEnd...max(scalarEnd, min(word.count, start + longestPiece))
      where end == word.count || !UTF8.isContinuation(word[end]) {
        if let id = vocabulary.pieces.id(of: word.part(start..<end)), id < scores.count {
          extend(to: end, with: id, score: scores[Int(id)])
        } else if end == scalarEnd {
          extend(to: end, with: specialTokens.unknown, score: unknownScore)
        }
      }
    }
    var pieces: [UInt32] = []
    var end = word.count
    while let path = best[end] {
      // A run of unknown characters is one unknown piece.
      if path.lastPiece != specialTokens.unknown || pieces.last != path.lastPiece {
        pieces.append(path.lastPiece)
      }
      end = path.lastStart
    }
    return pieces.reversed()
  }
}

extension UnigramTokenizer {
  /// The single characters, and any piece with a character that has no piece to itself.
  package var essentialPieces: [Int] {
    let spellings = scores.indices.lazy.map { vocabulary.pieces[$0].unicodeScalars }
    let alphabet = Set(spellings.filter { $0.count == 1 }.joined())
    return vocabulary.reservedPieces
      + scores.indices.filter { spellings[$0].count == 1 || !spellings[$0].allSatisfy(alphabet.contains) }
  }

  package func keeping(_ ids: [Int]) -> UnigramTokenizer? {
    let keptScores = StoredArray(ids.prefix { $0 < scores.count }.map { scores[$0] })
    return vocabulary.keeping(ids).flatMap {
      UnigramTokenizer(vocabulary: $0, scores: keptScores, splitsAtWhitespace: settings.splitsAtWhitespace)
    }
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    guard
      let tokenizer = Self(
        vocabulary: try component.child("vocabulary"), scores: try component.section("scores"),
        splitsAtWhitespace: settings.splitsAtWhitespace)
    else { throw component.damaged("its scores do not fit its vocabulary") }
    self = tokenizer
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, settings: settings, sections: ["scores": scores.bytes],
      children: ["vocabulary": vocabulary.component])
  }
}
