import Glossa
import GlossaCorpora
import GlossaEvaluation
import Testing

@testable import GlossaTraining

struct LemmatizerTests {
  private func lemma(of word: String, byTreeOf example: (word: String, lemma: String)) -> String? {
    let trees = EditTrees([
      EditTree.steps(from: Array(example.word.unicodeScalars), to: Array(example.lemma.unicodeScalars))
    ])
    let word = LemmaSpelling(word)
    let scores = StoredArray<Float>([1])
    return trees.best(for: word, scores: scores.vector, above: 0).map {
      trees.lemma(of: word, tree: $0, casing: .lowercase)
    }
  }

  @Test func aTreeFitsWordsThatChangeTheSameWay() {
    #expect(lemma(of: "Flies", byTreeOf: ("studies", "study")) == "fly")
    #expect(lemma(of: "gelernt", byTreeOf: ("gemacht", "machen")) == "lernen")
    #expect(lemma(of: "cierro", byTreeOf: ("pienso", "pensar")) == "cerrar")
    #expect(lemma(of: "cats", byTreeOf: ("studies", "study")) == nil)
    #expect(lemma(of: "ies", byTreeOf: ("studies", "study")) == nil)
    #expect(lemma(of: "his", byTreeOf: ("is", "be")) == nil)
  }

  @Test func everyTreeGivesItsOwnLemmaBack() {
    var generator = SeededGenerator(seed: 4)
    func word() -> String {
      String((0...generator.integer(below: 7)).map { _ in Array("abcñ")[generator.integer(below: 4)] })
    }
    for _ in 0..<200 {
      let pair = (word(), word())
      #expect(lemma(of: pair.0, byTreeOf: pair) == pair.1)
    }
  }

  @Test func learnsContextCasingAndUnseenWords() throws {
    let sentences = [
      "She/she saw/see the/the dogs/dog", "The/the saw/saw cuts/cut logs/log", "i/I saw/see Oslo/Oslo",
      "We/we like/like the/the cats/cat", "They/they like/like the/the saw/saw",
      "We/we like/like Lima/Lima to/_",
    ].map { TaggedSentence($0) }
    let lemmatizer = try Lemmatizer(data: LemmatizerTrainer().train(on: Corpus(sentences)).file.data)
    #expect(lemmatizer.lemmas(for: sentences.dropLast().map(\.tokens)) == sentences.dropLast().map(\.tags))
    #expect(lemmatizer.tokens(in: "We like the hens").map(\.lemma) == ["we", "like", "the", "hen"])
    #expect(lemmatizer.lemmas(for: ["We", "like", "Lima", "to"]).last == "to")
    #expect(lemmatizer.lemmas(for: Array(repeating: "dogs", count: 150)).allSatisfy { $0 == "dog" })
  }

  @Test func anIrregularWordKeepsItsLemmaInAnyContext() throws {
    let sentences = Array(repeating: "The/the ham/ham and/and jam/jam", count: 15) + ["We/we swam/swim"]
    let lemmatizer = try LemmatizerTrainer().train(on: Corpus(sentences.map { TaggedSentence($0) }))
    #expect(lemmatizer.lemmas(for: ["The", "Swam", "and", "jam"]) == ["the", "swim", "and", "jam"])
  }

  @Test func aNewWordGoesToAKnownLemma() throws {
    let sentences = [
      "yo/yo pienso/pensar", "yo/yo cierro/cerrar", "a/a pensar/pensar", "a/a cerrar/cerrar",
      "yo/yo canto/cantar",
      "a/a cantar/cantar", "yo/yo hablo/hablar", "a/a hablar/hablar", "a/a sentar/sentar",
      "a/a dientar/dientar",
    ]
    let lemmatizer = try LemmatizerTrainer().train(on: Corpus(sentences.map { TaggedSentence($0) }))
    #expect(lemmatizer.lemmas(for: ["yo", "siento"]) == ["yo", "sentar"])
    #expect(lemmatizer.lemmas(for: ["yo", "diento"]) == ["yo", "dientar"])
  }

  @Test func aSentenceGoesToTheIncludedLemmatizerThatKnowsIt() throws {
    func corpus(_ sentence: String) -> Corpus<TaggedSentence> {
      Corpus(Array(repeating: TaggedSentence(sentence), count: 8))
    }
    var trainer = LemmatizerTrainer(language: "en")
    trainer.included = try LemmatizerTrainer(language: "es").train(
      on: corpus("vivimos/vivir en/en Lima/lima"))
    let both = try Lemmatizer(data: trainer.train(on: corpus("we/we lived/live in/in Lima/Lima")).file.data)
    #expect(both.lemmas(for: [["in", "Lima"], ["en", "Lima"]]) == [["in", "Lima"], ["en", "lima"]])
    #expect(both.narrowed(to: "es").lemmas(for: ["Lima"]) == ["lima"])
    #expect(both.file.language == nil)
  }

  @Test func aGazetteerTellsTheCaseOfNewWords() throws {
    let names = ["Oslo", "Lima", "Kyiv", "Bern", "Rome"]
    let nouns = ["Milk", "Sand", "Wool", "Rice", "Rope"]
    var trainer = LemmatizerTrainer()
    trainer.gazetteer = try GazetteerTrainer().train(on: ["name": names, "noun": nouns])
    let sentences =
      names.dropLast().map { "\($0)/\($0)" } + nouns.dropLast().map { "\($0)/\($0.lowercased())" }
    let lemmatizer = try trainer.train(on: Corpus(sentences.map { TaggedSentence($0) }))
    #expect(lemmatizer.lemmas(for: [["Rome"], ["Rope"]]) == [["Rome"], ["rope"]])
  }

  @Test func obeysTheLaws() throws {
    try checkLaws(of: LemmatizerTrainer(), on: Corpus([TaggedSentence("We/we saw/see dogs/dog")]))
  }

  @Test func refusesDataWithNoLemmas() {
    #expect(throws: GlossaError.self) {
      try LemmatizerTrainer().train(on: Corpus([TaggedSentence("a/_ b/_")]))
    }
  }
}
