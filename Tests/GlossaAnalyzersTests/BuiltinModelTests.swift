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
    #expect(try BuiltinModel.all.reduce(0) { try $0 + $1.file().byteCount } <= 25_000_000)
  }

  @Test func eachIsAnOrdinaryModel() throws {
    #expect(try TextClassifier(builtin: .sentiment).labels == ["negative", "neutral", "positive"])
    #expect(try TextClassifier(builtin: .language).prediction(for: "Guten Morgen zusammen").label == "de")
    #expect(try WordTagger(builtin: .partsOfSpeech).tags(for: ["Dogs", "bark", "."]).first == "NOUN")
    #expect(
      try Lemmatizer(builtin: .lemmas).lemmas(for: ["She", "sang", "songs"]) == ["she", "sing", "song"])
  }

  @Test func aWrongNameOrKindIsRefused() {
    #expect { try ModelFile(named: "builtin:ner") } throws: { "\($0)".contains("builtin:entities") }
    #expect { try WordTagger(builtin: .sentiment) } throws: { "\($0)".contains("builtin:sentiment") }
  }
}
