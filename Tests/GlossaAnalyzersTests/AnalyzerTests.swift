import Glossa
import GlossaAnalyzers
import Testing

struct AnalyzerTests {
  @Test func englishGetsEverything() throws {
    let analysis = try Analyzer().analysis(of: "Ms. Keras Smith was truly magnificent.")
    #expect(analysis.language == "en")
    #expect(try #require(analysis.sentiment) > 0.5)
    #expect(analysis.entities?.map { "\($0.text)/\($0.label)" } == ["Keras Smith/PER"])
    #expect(analysis.tokens?.suffix(4).map(\.lemma) == ["be", "truly", "magnificent", "."])
    #expect(analysis.tokens?.suffix(4).map(\.partOfSpeech) == ["AUX", "ADV", "ADJ", "PUNCT"])
  }

  @Test func spanishGetsEverything() throws {
    let analysis = try Analyzer().analysis(of: "Las películas del año fueron largas")
    #expect(analysis.tokens?.map(\.lemma) == ["el", "película", "de", "año", "ser", "largo"])
    #expect(analysis.tokens?.map(\.partOfSpeech) == ["DET", "NOUN", "ADP", "NOUN", "AUX", "ADJ"])
    let review = try Analyzer().analysis(of: "Me encantó la película que Lucía Romero rodó en Sevilla.")
    #expect(try #require(review.sentiment) > 0.5)
    #expect(review.entities?.map { "\($0.text)/\($0.label)" } == ["Lucía Romero/PER", "Sevilla/LOC"])
  }

  @Test func portugueseGetsOnlyItsNames() throws {
    let analysis = try Analyzer().analysis(
      of: "Ontem a Joana Pereira saiu do Banco do Brasil e voou para Lisboa.")
    let names = try #require(analysis.entities)
    #expect(
      names.map { "\($0.text)/\($0.label)" } == ["Joana Pereira/PER", "Banco do Brasil/ORG", "Lisboa/LOC"])
    #expect(analysis.tokens?[names[0].tokens].map(\.text) == ["Joana", "Pereira"])
    #expect(analysis.sentiment == nil)
    #expect(analysis.tokens?.allSatisfy { $0.lemma == nil && $0.partOfSpeech == nil } == true)
  }

  @Test func anotherLanguageGetsNoGuess() throws {
    let analysis = try Analyzer().analysis(of: "Szczerze polecam 😍")
    #expect(analysis.language == "pl")
    #expect(analysis.sentiment == nil && analysis.entities == nil)
    #expect(analysis.tokens?.map(\.text) == ["Szczerze", "polecam", "😍"])
    #expect(analysis.tokens?.allSatisfy { $0.lemma == nil && $0.partOfSpeech == nil } == true)
  }

  @Test func emojiAloneHaveASentimentAndNumbersHaveNone() throws {
    let analyses = try Analyzer().analyses(of: ["😡", "42", ""])
    #expect(analyses.map(\.language) == ["und", "und", "und"])
    #expect(analyses.map { $0.sentiment?.sign } == [.minus, nil, nil])
  }

  @Test func aGivenLanguageOverrulesDetection() throws {
    #expect(try Analyzer(language: "en-GB").analysis(of: "Bravo, magnifique").sentiment != nil)
    #expect(try Analyzer(language: "fr").analysis(of: "What a great film").sentiment == nil)
    #expect(throws: GlossaError.self) { try Analyzer(language: "English") }
  }

  @Test func onlyThePartsAskedForAreFound() throws {
    let analysis = try Analyzer(parts: .lemmas).analysis(ofTokens: ["Tom", "loves", "cats"])
    #expect(analysis.tokens?.map(\.lemma) == ["Tom", "love", "cat"])
    #expect(
      analysis.tokens?.first?.partOfSpeech == nil && analysis.sentiment == nil && analysis.entities == nil)
  }

  @Test func rangesPointIntoHTML() throws {
    var analyzer = try Analyzer()
    analyzer.markup = .html
    let text = "😀 We met <b>Maria</b> Lopez in Paris &amp; loved it."
    let names = try #require(analyzer.analysis(of: text).entities)
    #expect(names.map(\.text) == ["Maria Lopez", "Paris"])
    #expect(names.map { text[$0.range] } == ["Maria</b> Lopez", "Paris"])
  }

  @Test func ownModelsSkipOtherLanguages() throws {
    var analyzer = try Analyzer(parts: [])
    analyzer.classifiers = [try TextClassifier(builtin: .sentiment), try TextClassifier(builtin: .language)]
    analyzer.taggers = [try WordTagger(builtin: .entities)]
    let analyses = analyzer.analyses(of: ["I love this film", "Ich liebe diesen Film"])
    #expect(analyses.map { $0.classifierResults.map { $0?.label } } == [["positive", "en"], [nil, "de"]])
    #expect(analyses.map { $0.taggerResults[0] == nil } == [false, true])
  }

  @Test func groupsCountATextOnceAndAverageWhatIsScored() throws {
    let analyses = try Analyzer().analyses(of: [
      "I love Maria Lopez. Maria Lopez is great.", "I think Maria Lopez is awful.", "Ich liebe diesen Film",
    ])
    var (byName, byLanguage) = (SentimentGroups(), SentimentGroups())
    for analysis in analyses {
      byName.add(analysis, toEntitiesLabeled: "PER")
      byLanguage.add(analysis, to: ["all", analysis.language])
    }
    #expect(byName.groups.map { "\($0.name) \($0.count)" } == ["Maria Lopez 2"])
    #expect(byName.ungroupedCount == 1)
    #expect(
      byLanguage.groups.map { "\($0.name) \($0.count) \($0.scoredCount)" } == ["all 3 2", "en 2 2", "de 1 0"])
    #expect(byLanguage.groups[0].meanSentiment == analyses.compactMap(\.sentiment).reduce(0, +) / 2)
    #expect(byLanguage.groups[2].meanSentiment == nil)
  }
}
