import Glossa
import GlossaTestSupport
import Testing

@Suite struct WordPieceTokenizerTests {
  private func spell(_ text: String, cased: Bool = false) throws -> String {
    let settings = WordPieceTokenizer.Settings(
      lowercases: !cased, stripsAccents: !cased, longestWord: 10, verbatim: ["[MASK]"], added: ["Paris"])
    let tokenizer = try #require(WordPieceTokenizer(pieces: TinyEncoder.vocabulary, settings: settings))
    return tokenizer.pieces(of: text).map(tokenizer.name(ofPiece:)).joined(separator: " ")
  }

  @Test(arguments: [
    ("Played, playing!", "play ##ed , play ##ing !"),
    ("unplay", "un ##p ##l ##a ##y"),
    ("CAFÉ cafe\u{301}", "cafe cafe"),
    ("a中b文", "a 中 b [UNK]"),
    ("go\u{0}\u{200D}od\u{A0}bad\r\nmy", "good bad my"),
    ("playж the", "[UNK] the"),
    ("a$b—c", "a [UNK] b [UNK] c"),
    ("playinging playingingx", "play ##ing ##ing [UNK]"),
    ("my[MASK]is [mask]", "my [MASK] is [UNK] m ##a ##s ##k [UNK]"),
    ("myPARIS", "my Paris"),
    (" \t", ""),
  ])
  func uncasedTextIsSpelled(text: String, pieces: String) throws {
    #expect(try spell(text) == pieces)
  }

  @Test func casedTextKeepsCapitalsAndAccents() throws {
    #expect(try spell("Good good café", cased: true) == "[UNK] good [UNK]")
  }

  @Test func aRepeatedPieceKeepsLaterIdsInPlace() throws {
    let settings = WordPieceTokenizer.Settings(lowercases: true, stripsAccents: true)
    let pieces = ["[UNK]", "[CLS]", "[SEP]", "a", "a", "b"]
    #expect(WordPieceTokenizer(pieces: pieces, settings: settings)?.pieces(of: "a b") == [4, 5])
    #expect(WordPieceTokenizer(pieces: Array(pieces.dropFirst()), settings: settings) == nil)
  }
}
