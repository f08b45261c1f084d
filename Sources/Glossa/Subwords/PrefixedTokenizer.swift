/// A tokenizer for an encoder that was taught to find some words, such as "query: ", before every text.
package struct PrefixedTokenizer: SubwordTokenizer {
  package static let kind = "prefixed_pieces"

  private struct Settings: Codable {
    /// The first is put before a text that starts with none of them.
    var prefixes: [String]
  }

  private let base: any SubwordTokenizer
  private let settings: Settings

  package init(_ base: any SubwordTokenizer, prefixes: [String]) {
    self.base = base
    settings = Settings(prefixes: prefixes)
  }

  package var pieceCount: Int { base.pieceCount }
  package var specialTokens: SpecialTokens { base.specialTokens }

  package func name(ofPiece id: UInt32) -> String { base.name(ofPiece: id) }

  package func pieces(of text: String) -> [UInt32] {
    let hasOne = settings.prefixes.contains { text.utf8.starts(with: $0.utf8) }
    return base.pieces(of: hasOne ? text : (settings.prefixes.first ?? "") + text)
  }

  package func pieces(ofWord word: String) -> [UInt32] { base.pieces(ofWord: word) }

  package func knownPieceCount(in text: String) -> Int { base.knownPieceCount(in: text) }

  package func coverage(of texts: [String]) -> WordCoverage { base.coverage(of: texts) }

  package var essentialPieces: [Int] {
    base.essentialPieces + settings.prefixes.flatMap(base.pieces(of:)).map { Int($0) }
  }

  package var ingredients: [Int: [Int]] { base.ingredients }

  package func keeping(_ ids: [Int]) -> PrefixedTokenizer? {
    guard let kept = base.keeping(ids) else { return nil }
    return PrefixedTokenizer(kept, prefixes: settings.prefixes)
  }

  package init(component: ModelComponent) throws {
    settings = try component.settings(ofKind: Self.kind)
    base = try subwordTokenizer(from: component.child(named: "base"))
  }

  package var component: ModelComponent {
    ModelComponent(kind: Self.kind, settings: settings, children: ["base": base.component])
  }
}
