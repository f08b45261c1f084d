import GlossaCorpora
import GlossaTestSupport
import Testing

/// Public files, as people exported them, against their true counts.
@Suite(.enabled(if: SharedFiles.isPresent))
struct RealExportTests {
  func dataset(_ path: String, _ configure: Configure = { _ in }) throws -> Dataset {
    try Dataset(contentsOf: [SharedFiles.url("formats/" + path)], options: options(configure))
  }

  @Test(arguments: [
    ("createml/smdb-reviews.json", 23, 0), ("createml/movie-sentences.csv", 10_662, 2),
    ("csv/banking77-test.csv", 3080, 77),
    ("csv/doccano-example.utf16.csv", 3, 2), ("fasttext/cooking.train", 12_404, 735),
    ("watson/WatsonConversationCarWorkspace.json", 2520, 25), ("watson/PharmacyDataset.json", 26, 8),
    ("watson/nlc-weather_data_train.csv", 50, 2), ("dialogflow/BikeShopAgent.zip", 13, 4),
    ("alexa/stib-en-GB.json", 207, 4),
    ("lex/v1-BookTrip_Export.json", 6, 2), ("lex/v2-ReminderBot", 47, 2),
    ("lex/v2-BlogBot-3-YTZOBUF72Q-LexJson.zip", 6, 2),
    ("hackernews/official-story-8863.json", 1, 0), ("hackernews", 4, 0),
  ])
  func texts(path: String, count: Int, labelCount: Int) throws {
    let corpus = try dataset(path).corpus(of: LabeledText.self)
    #expect(corpus.count == count && corpus.labelCounts.count == labelCount)
  }

  @Test(arguments: [
    ("spans/prodigy-fashion_brands_eval.jsonl", 500, 238), ("spans/spacy-ner_demo-train.json", 2, 3),
    ("spans/doccano-relation-example.jsonl", 1, 4), ("spans/labelstudio-heritage-2020-11-25.zip", 261, 663),
    ("dialogflow/BikeShopAgent.zip", 13, 7),
  ])
  func spans(path: String, count: Int, spanCount: Int) throws {
    let corpus = try Corpus<TaggedSentence>(contentsOf: SharedFiles.url("formats/" + path))
    #expect(corpus.count == count && corpus.flatMap(\.tags).count { $0.hasPrefix("B-") } == spanCount)
  }

  @Test func createMLTags() throws {
    let products = try dataset("createml/custom_tags.json")
    #expect(
      products.rows.count == 11 && DatasetProfile(products).labelCounts == ["AppleProduct": 21, "_": 117])
    let names = try dataset("createml/createml-cli-ner_data.json")
    #expect(names.rows.count == 20 && DatasetProfile(names).tokens.total == 168)
  }

  @Test func watsonWorkspaceAndItsCSVAgree() throws {
    let workspace = try dataset("watson/WatsonConversationCarWorkspace.json")
    let table = try dataset("watson/wa-testing-intents.csv")
    #expect(
      workspace.corpus(of: LabeledText.self).pairs.sorted()
        == table.corpus(of: LabeledText.self).pairs.sorted())
    #expect(workspace.warnings.map(\.count) == [6])
    #expect(CorpusAudit(workspace).problems.first { $0.kind == "conflict" }?.count == 8)
  }

  @Test func particulars() throws {
    let skill = try dataset("alexa/stib-en-GB.json")
    #expect(skill.rows.count { $0.template != nil } == 125 && skill.warnings.map(\.count) == [7])
    for locale in ["en", "fr"] {
      #expect(try dataset("dialogflow/multi-locale-agent.zip") { $0.locale = locale }.rows.count == 1)
    }
    #expect(
      try dataset("createml/smdb-reviews.json") { $0.labelColumn = "movie" }.corpus(of: LabeledText.self)
        .labelCounts.count == 7)
    #expect(try dataset("fasttext") { $0.part = .validation }.rows.count == 3000)
  }
}
