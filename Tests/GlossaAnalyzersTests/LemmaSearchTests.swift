import Glossa
import GlossaAnalyzers
import Testing

struct LemmaSearchTests {
  private static let texts = [
    "Great singing and dancing.", "She sang all night, and then she sang again.", "A single sinking ship.",
    "Una de mis películas favoritas.", "Ein wirklich schöner Film.", "我很喜欢这部电影", "I like old sci-fi films.",
  ]

  private func matches(_ query: String, in texts: String...) throws -> [[String]] {
    let texts = texts.isEmpty ? Self.texts : texts
    var search = try LemmaSearch<String>(query: query)
    search.add(Array(texts.prefix(3))) { $0 }
    search.add(Array(texts.dropFirst(3))) { $0 }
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

  @Test(arguments: ["pelicula", "PELICULAS", "PelÍcula", "peli\u{301}cula"])
  func accentsAndCaseDoNotCount(query: String) throws {
    #expect(try matches(query) == [["películas"]])
    #expect(try matches(query, in: "No me gusta esta pelicula de miedo.") == [["pelicula"]])
  }

  @Test func onlyMarksThatAreOptionalAreDropped() throws {
    #expect(try matches("SCHONER") == [["schöner"]])
    #expect(try matches("lodz", in: "Mieszkam w mieście Łódź.") == [["Łódź"]])
    #expect(try matches("еще", in: "Это ещё не всё.") == [["ещё"]])
    #expect(try matches("мои", in: "Это мой новый дом.").isEmpty)
    #expect(try matches("कम", in: "यह मेरा काम है").isEmpty)
  }

  @Test(arguments: [
    "\"sang all night\"", "“SANG  all night”", "«sang all night»", "'sang all night'", "‘sang all night.’",
  ])
  func aQuotedPhraseFindsItsWordsInARow(query: String) throws {
    #expect(try matches(query) == [["sang all night"]])
  }

  @Test func aPhraseKeepsItsOrderAndFormsAndStaysInItsSentence() throws {
    #expect(try matches("\"all sang\"").isEmpty)
    #expect(try matches("\"sing all night\"").isEmpty)
    #expect(try matches("\"night and then\"") == [["night, and then"]])
    #expect(try matches("\"mis peliculas\"") == [["mis películas"]])
    #expect(try matches("\"great cast\"", in: "The story is great. Cast and crew agree.").isEmpty)
    #expect(try matches("dance \"great singing\"") == [["Great singing", "dancing"]])
  }

  @Test func aLoneQuotationMarkOrAnApostropheMakesNoPhrase() throws {
    #expect(try matches("\"ship single") == [["single", "ship"]])
    #expect(try matches("isn't dog's", in: "The dog's bowl isn't here.") == [["dog's", "isn't"]])
    #expect(throws: GlossaError.self) { try LemmaSearch<String>(query: "\" \"") }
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
