import Glossa
import GlossaAnalyzers
import Testing

struct LemmaSearchTests {
  private static let texts = [
    "Great singing and dancing.", "She sang all night, and then she sang again.", "A single sinking ship.",
    "Una de mis películas favoritas.", "Ein wirklich schöner Film.", "我很喜欢这部电影", "I like old sci-fi films.",
  ]

  private func matches(_ query: String) throws -> [[String]] {
    var search = try LemmaSearch<String>(query: query)
    search.add(Array(Self.texts[..<3])) { $0 }
    search.add(Array(Self.texts[3...])) { $0 }
    return search.hits.map { hit in hit.ranges.map { String(hit.text[$0]) } }
  }

  @Test(arguments: ["sing", "SINGS", "singing"])
  func anyFormFindsEveryForm(query: String) throws {
    #expect(try matches(query) == [["sang", "sang"], ["singing"]])
  }

  @Test func eachRowIsReadInItsOwnLanguage() throws {
    #expect(try matches("película") == [["películas"]])
    #expect(try matches("film") == [["Film"], ["films"]])
    #expect(try matches("films") == [["films"]])
  }

  @Test func aWordOfSeveralTokensMatchesOnlyWhole() throws {
    #expect(try matches("电影") == [["电影"]])
    #expect(try matches("影电").isEmpty)
    #expect(try matches("sci-fi sci") == [["sci-fi"]])
  }

  @Test func rowsWithMoreOfTheWordsComeFirst() throws {
    #expect(try matches("sing dance").first == ["singing", "dancing"])
  }

  @Test func anEmptyQueryOrAnAnalyzerWithoutLemmasIsRefused() {
    #expect(throws: GlossaError.self) { try LemmaSearch<String>(query: " ") }
    #expect(throws: GlossaError.self) {
      try LemmaSearch<String>(query: "a", analyzer: Analyzer(parts: .entities))
    }
  }
}
