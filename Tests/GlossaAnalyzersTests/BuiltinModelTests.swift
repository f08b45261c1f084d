import Glossa
import GlossaAnalyzers
import Testing

struct BuiltinModelTests {
  @Test(arguments: BuiltinModel.all.map(\.name))
  func carriesItsCreditsLicenceAndFigures(name: String) throws {
    let metadata = try ModelFile(named: "builtin:" + name).metadata
    #expect(metadata.license == "CC BY-SA 4.0")
    #expect(metadata.additional["credits"]?.contains("CC BY") == true)
    #expect(metadata.additional.values.contains { Double($0) != nil })
  }

  @Test func allTogetherFitTheirBudget() throws {
    #expect(try BuiltinModel.all.reduce(0) { try $0 + $1.file().byteCount } <= 35_000_000)
  }

  @Test func eachIsAnOrdinaryModel() throws {
    #expect(try TextClassifier(builtin: .sentiment).labels == ["negative", "neutral", "positive"])
    #expect(try TextClassifier(builtin: .language).prediction(for: "Guten Morgen zusammen").label == "de")
    #expect(try WordTagger(builtin: .partsOfSpeech).tags(for: ["Dogs", "bark", "."]).first == "NOUN")
    #expect(
      try Lemmatizer(builtin: .lemmas).lemmas(for: ["She", "sang", "songs"]) == ["she", "sing", "song"])
  }

  @Test(arguments: [
    ("Apple sells phones", "Apple sell phone"), ("Apples are sweet", "apple be sweet"),
    ("Maria flew to Boston", "Maria fly to Boston"), ("Dogs chased Kelly", "dog chase Kelly"),
    ("Los perros viven en Madrid", "el perro vivir en madrid"), ("cantaban", "cantar"),
  ])
  func aLemmaHasTheCaseThatItsLanguageGivesIt(words: String, lemmas: String) throws {
    let found = try Lemmatizer(builtin: .lemmas).lemmas(for: words.split(separator: " ").map(String.init))
    #expect(found.joined(separator: " ") == lemmas)
  }

  @Test(arguments: [
    ("recomiendo", "recomendar"), ("entiendes", "entender"), ("prefieren", "preferir"), ("sintió", "sentir"),
    ("demuestran", "demostrar"), ("devuelva", "devolver"), ("durmiendo", "dormir"), ("consigo", "conseguir"),
    ("corrijo", "corregir"), ("juegan", "jugar"), ("adquiere", "adquirir"), ("empiece", "empezar"),
    ("huele", "oler"), ("mantengo", "mantener"), ("cuento", "contar"),
  ])
  func aSpanishVerbGetsItsStemBack(form: String, lemma: String) throws {
    #expect(try Lemmatizer(builtin: .lemmas).lemmas(for: ["No", "lo", form, "."])[2] == lemma)
  }

  @Test func aWrongNameOrKindIsRefused() {
    #expect { try ModelFile(named: "builtin:ner") } throws: { "\($0)".contains("builtin:entities") }
    #expect { try WordTagger(builtin: .sentiment) } throws: { "\($0)".contains("builtin:sentiment") }
  }
}
