import Glossa
import GlossaAnalyzers
import Testing

struct LanguageRecognizerTests {
  @Test(arguments: [
    ("Szczerze polecam ten film", "pl"), ("Il film era molto carino", "it"), ("Muy mala película", "es"),
    ("Это очень хороший фильм", "ru"), ("この映画はとても面白かった", "ja"), ("这部电影很好看", "zh-Hans"),
    ("這部電影很好看", "zh-Hant"), ("영화", "ko"), ("ภาพยนตร์", "th"), ("Merci beaucoup", "fr"),
    ("DAS WAR EIN SEHR SCHÖNER ABEND", "de"), ("We talked with Krzysztof Kieślowski in Szczebrzeszyn", "en"),
    ("Guarda qui https://www.example.org/the-best-films-of-the-year", "it"),
    ("详情请看https://example.org/about", "zh-Hans"),
  ])
  func recognizes(text: String, language: String) throws {
    #expect(try LanguageRecognizer().dominantLanguage(of: text) == language)
  }

  @Test(arguments: ["Great!", "ok", "Superb", "Terrible.", "lol", "Not bad", "Boring", "Wow"])
  func veryShortEnglishStaysEnglish(text: String) throws {
    #expect(try LanguageRecognizer().dominantLanguage(of: text) == "en")
  }

  @Test(arguments: ["", " \n", "12345", "?!", "👍", ":D", "https://example.org/a", "@jo", "ᏣᎳᎩ"])
  func noEvidenceIsUndetermined(text: String) throws {
    let recognizer = try LanguageRecognizer()
    #expect(recognizer.dominantLanguage(of: text) == "und")
    #expect(recognizer.hypotheses(for: text).isEmpty)
  }

  @Test func hypothesesAreRankedAndSumToOne() throws {
    let all = try LanguageRecognizer().hypotheses(for: "casa", maximumCount: .max).map(\.probability)
    #expect(all.count >= 75)
    #expect(all == all.sorted(by: >))
    #expect(abs(all.reduce(0, +) - 1) < 1e-4)
  }

  @Test func anAnswerDoesNotDependOnWhatWasReadBefore() throws {
    let recognizer = try LanguageRecognizer()
    let first = recognizer.hypotheses(for: "una casa grande")
    // More distinct words than are kept.
    for start in stride(from: 0, to: 20_000, by: 5000) {
      let words = (start..<start + 5000).map { String($0, radix: 36) }
      #expect(!recognizer.hypotheses(for: words.joined(separator: " ")).isEmpty)
      #expect(recognizer.hypotheses(for: "una casa grande") == first)
    }
  }

  @Test func candidatesLimitAndHintsMultiplyTheOdds() throws {
    func odds(_ hints: [String: Double]) throws -> Double {
      let hypotheses = try LanguageRecognizer(candidates: ["es", "pt-BR"], hints: hints).hypotheses(
        for: "casa")
      #expect(Set(hypotheses.map(\.language)) == ["es", "pt"])
      let portuguese = try #require(hypotheses.first { $0.language == "pt" }).probability
      return portuguese / (1 - portuguese)
    }
    #expect(abs(try odds(["pt": 3]) / odds([:]) - 3) < 0.01)
  }

  @Test func tagsAreReadAsBCP47() throws {
    #expect(try LanguageRecognizer(candidates: ["zh"]).languages == ["zh-Hans", "zh-Hant"])
    #expect(
      try LanguageRecognizer(candidates: ["zh_TW", "NO", "en-GB"]).languages == ["en", "nb", "zh-Hant"])
  }

  @Test func unknownLanguagesAndBadHintsAreRefused() {
    #expect(throws: GlossaError.self) { try LanguageRecognizer(candidates: ["tlh"]) }
    #expect(throws: GlossaError.self) { try LanguageRecognizer(hints: ["en": 0]) }
    #expect(throws: GlossaError.self) { try LanguageRecognizer(hints: ["en": .nan]) }
  }
}
