/// The steps of BERT's tokenizer before spelling: finding special pieces, normalizing, and cutting at white
/// space and around punctuation.
struct BertPreTokenizer: Sendable {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  private let settings: WordPieceTokenizer.Settings
  private var verbatim = LiteralPieces()
  private var added = LiteralPieces()

  init(settings: WordPieceTokenizer.Settings, vocabulary: StringTable) {
    self.settings = settings
    for piece in settings.verbatim { verbatim.insert(Array(piece.utf8), id: vocabulary.id(of: piece)) }
    for piece in settings.added {
      added.insert(Array(piece.utf8).withUnsafeBufferPointer(normalized), id: vocabulary.id(of: piece))
    }
  }

  /// Calls `body` with each normalized word, which is never empty, and with its id if it is a special piece.
  func forEachWord(in text: String, _ body: (Bytes, _ id: UInt32?) -> Void) {
    var text = text
    text.withUTF8 { bytes in
      verbatim.split(bytes) { stretch, id in
        guard id == nil else { return body(stretch, id) }
        normalized(stretch).withUnsafeBufferPointer { normalized in
          added.split(normalized) { stretch, id in
            if id == nil { Self.cut(stretch) { body($0, nil) } } else { body(stretch, id) }
          }
        }
      }
    }
  }

  /// The text without control characters, with plain spaces, and without accents or capitals if so set.
  private func normalized(_ text: Bytes) -> [UInt8] {
    if text.allSatisfy({ (0x20..<0x7F).contains($0) }) {
      return text.map { settings.lowercases && (0x41...0x5A).contains($0) ? $0 | 0x20 : $0 }
    }
    var scalars: [Unicode.Scalar] = []
    for scalar in String(decoding: text, as: UTF8.self).unicodeScalars where !Self.isDropped(scalar) {
      if settings.isolatesHan && Self.isHan(scalar) {
        scalars += [" ", scalar, " "]
      } else {
        scalars.append(ScalarTraits(scalar).isWhitespace ? " " : scalar)
      }
    }
    if settings.stripsAccents {
      scalars = Normalization.decomposed(scalars).filter { ScalarTraits($0).category != .nonspacingMark }
    }
    if settings.lowercases { scalars = Normalization.lowercased(scalars) }
    return scalars.flatMap(\.utf8)
  }

  private static func cut(_ text: Bytes, _ body: (Bytes) -> Void) {
    var start = 0
    var position = 0
    while position < text.count {
      let (scalar, end) = text.scalar(at: position)
      if scalar == " " || isPunctuation(scalar) {
        if start < position { body(text.part(start..<position)) }
        if scalar != " " { body(text.part(position..<end)) }
        start = end
      }
      position = end
    }
    if start < position { body(text.part(start..<position)) }
  }

  private static func isDropped(_ scalar: Unicode.Scalar) -> Bool {
    switch ScalarTraits(scalar).category {
    case .control: scalar != "\t" && scalar != "\n" && scalar != "\r"
    case .format, .privateUse: true
    default: scalar == "\u{FFFD}"
    }
  }

  /// ASCII symbols such as `$` count too.
  private static func isPunctuation(_ scalar: Unicode.Scalar) -> Bool {
    let traits = ScalarTraits(scalar)
    return scalar.isASCII ? !traits.isLetter && !traits.isNumber : traits.isPunctuation
  }

  /// The ranges that `tokenizers` takes for Han, which leave out the start of Extension E and all later ones.
  private static func isHan(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x3400...0x4DBF, 0x4E00...0x9FFF, 0xF900...0xFAFF, 0x20000...0x2A6DF, 0x2A700...0x2B81F,
      0x2B920...0x2CEAF, 0x2F800...0x2FA1F:
      true
    default: false
    }
  }
}
