import GlossaTestSupport
import Testing

@testable import Glossa
@testable import GlossaPretrained

/// The laws of `SubwordTokenizer.keeping`, for each kind of tokenizer and many choices of pieces.
@Suite struct FewerPiecesTests {
  enum Kind: CaseIterable { case wordPieces, bytePairs, unigram, prefixed }

  private static let texts = [
    "the film is playing, Paris 中", "he's the   123 aaaaaaa é😀", "a fine ab ﬁne 中文 中",
    "unplayed <mask> [MASK] cafe",
  ]

  private func tokenizer(_ kind: Kind) throws -> any SubwordTokenizer {
    guard kind != .wordPieces else { return try #require(TinyEncoder.encoder().tokenizer) }
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    try folder.write(
      "tokenizer.json", (kind == .unigram ? TinyTokenizers.unigram : TinyTokenizers.bytePairs).text())
    let read = try ModelFolder(url: folder.url).tokenizer()
    return kind == .prefixed ? PrefixedTokenizer(read, prefixes: ["he's "]) : read
  }

  private func names(in text: String, by tokenizer: any SubwordTokenizer) -> [String] {
    tokenizer.pieces(of: text).map(tokenizer.name(ofPiece:))
  }

  @Test(arguments: Kind.allCases)
  func aDroppedPieceIsSpelledWithSmallerOnes(kind: Kind) throws {
    let whole = try tokenizer(kind)
    let ingredients = whole.ingredients
    var generator = SeededGenerator(seed: 1)
    var changedCount = 0
    for share in [0, 0.3, 0.5, 0.5, 0.7, 0.9, 1] {
      var ids = Set(
        whole.essentialPieces + (0..<whole.pieceCount).filter { _ in generator.uniform() < share })
      for _ in 0..<4 { ids.formUnion(ids.flatMap { ingredients[$0] ?? [] }) }
      let made = try #require(whole.keeping(ids.sorted()))
      let kept = try subwordTokenizer(from: made.component)
      #expect(kept.pieceCount == ids.count)
      for text in Self.texts {
        let before = names(in: text, by: whole)
        let after = names(in: text, by: kept)
        #expect(after.joined().replacing("##", with: "") == before.joined().replacing("##", with: ""))
        #expect((after == before) == whole.pieces(of: text).allSatisfy { ids.contains(Int($0)) })
        changedCount += after == before ? 0 : 1
      }
    }
    #expect(changedCount > 0)
  }

  @Test(arguments: Kind.allCases)
  func theSpecialTokensCannotBeDropped(kind: Kind) throws {
    let whole = try tokenizer(kind)
    #expect(whole.keeping((0..<whole.pieceCount).filter { $0 != whole.specialTokens.end }) == nil)
  }
}
