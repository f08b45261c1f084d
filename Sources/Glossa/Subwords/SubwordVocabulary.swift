/// What BPE and Unigram tokenizers share: their pieces, and the steps that come before cutting a text.
package struct SubwordVocabulary: Sendable {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  /// A piece such as `<mask>` that stands for itself wherever a text holds it.
  package struct AddedToken: Codable, Sendable {
    let id: UInt32
    /// Whether it is looked for after the text is normalized, rather than before.
    let isNormalized: Bool
    let stripsLeft: Bool
    let stripsRight: Bool

    package init(id: UInt32, isNormalized: Bool, stripsLeft: Bool, stripsRight: Bool) {
      self.id = id
      self.isNormalized = isNormalized
      self.stripsLeft = stripsLeft
      self.stripsRight = stripsRight
    }
  }

  private struct Settings: Codable {
    var specialTokens: SpecialTokens
    var addedTokens: [AddedToken]
    var normalizer: [SubwordNormalizer.Step]
  }

  let pieces: StringTable
  let specialTokens: SpecialTokens
  private let addedTokens: [AddedToken]
  private let normalizer: SubwordNormalizer
  private var verbatim = LiteralPieces()
  private var normalized = LiteralPieces()

  /// Fails if a token's id is no piece's.
  package init?(
    pieces: StringTable, specialTokens: SpecialTokens, addedTokens: [AddedToken],
    normalizer: SubwordNormalizer
  ) {
    let ids = specialTokens.all + addedTokens.map(\.id)
    guard ids.allSatisfy({ $0 < pieces.count }) else { return nil }
    self.pieces = pieces
    self.specialTokens = specialTokens
    self.addedTokens = addedTokens
    self.normalizer = normalizer
    for token in addedTokens {
      let bytes = pieces.bytes(at: Int(token.id))
      if token.isNormalized {
        normalized.insert(
          normalizer.normalized(bytes), id: token.id, stripsLeft: token.stripsLeft,
          stripsRight: token.stripsRight)
      } else {
        verbatim.insert(
          Array(bytes), id: token.id, stripsLeft: token.stripsLeft, stripsRight: token.stripsRight)
      }
    }
  }

  /// The pieces of a text. `spell` appends those of each normalized stretch between added tokens.
  func pieces(of text: String, spell: (_ stretch: Bytes, _ pieces: inout [UInt32]) -> Void) -> [UInt32] {
    var result: [UInt32] = []
    var text = text
    text.withUTF8 { bytes in
      verbatim.split(bytes) { stretch, id in
        if let id { return result.append(id) }
        normalizer.normalized(stretch).withUnsafeBufferPointer { bytes in
          normalized.split(bytes) { stretch, id in
            if let id { result.append(id) } else if !stretch.isEmpty { spell(stretch, &result) }
          }
        }
      }
    }
    return result
  }
}

extension SubwordVocabulary {
  /// The special tokens and the added ones.
  var reservedPieces: [Int] { (specialTokens.all + addedTokens.map(\.id)).map { Int($0) } }

  /// The pieces with these ids, numbered from 0. Fails if they lack a special token.
  func keeping(_ ids: [Int]) -> SubwordVocabulary? {
    let newIDs = Renumbering(keeping: ids)
    guard let unknown = newIDs[specialTokens.unknown], let start = newIDs[specialTokens.start],
      let end = newIDs[specialTokens.end]
    else { return nil }
    let tokens = addedTokens.compactMap { token in
      newIDs[token.id].map {
        AddedToken(
          id: $0, isNormalized: token.isNormalized, stripsLeft: token.stripsLeft,
          stripsRight: token.stripsRight)
      }
    }
    return SubwordVocabulary(
      pieces: pieces.selecting(ids), specialTokens: SpecialTokens(unknown: unknown, start: start, end: end),
      addedTokens: tokens, normalizer: normalizer)
  }
}

extension SubwordVocabulary: StoredComponent {
  private static let kind = "subword_vocabulary"

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    guard
      let normalizer = SubwordNormalizer(
        steps: settings.normalizer, characterMap: component.sections["character_map"]),
      let vocabulary = Self(
        pieces: try component.child("pieces"), specialTokens: settings.specialTokens,
        addedTokens: settings.addedTokens, normalizer: normalizer)
    else { throw component.damaged("its settings do not fit its pieces") }
    self = vocabulary
  }

  package var component: ModelComponent {
    let settings = Settings(
      specialTokens: specialTokens, addedTokens: addedTokens, normalizer: normalizer.steps)
    var component = ModelComponent(
      kind: Self.kind, settings: settings, children: ["pieces": pieces.component])
    component.sections["character_map"] = normalizer.map?.bytes
    return component
  }
}

extension StringTable {
  /// Numbers pieces in order. Of equal ones the last counts; the others get names that no word can match.
  package init(pieces: [String]) {
    let ids = Dictionary(pieces.enumerated().map { (Array($1.utf8), $0) }) { _, last in last }
    self.init(pieces.enumerated().map { ids[Array($1.utf8)] == $0 ? $1 : " \($0)" })
  }
}
