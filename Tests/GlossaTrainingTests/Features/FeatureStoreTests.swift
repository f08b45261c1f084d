import Glossa
import GlossaCorpora
import Testing

@testable import GlossaTraining

struct FeatureStoreTests {
  private func features(_ texts: [String], _ configure: (inout FeatureOptions) -> Void = { _ in }) throws
    -> FeatureStore.Features
  {
    var options = FeatureOptions()
    (options.wordNGrams, options.characterNGrams) = (1...1, 0...0)
    configure(&options)
    let corpus = Corpus(texts.enumerated().map { LabeledText(text: $1, label: $0 % 2 == 0 ? "even" : "odd") })
    let task = try ClassificationTask(corpus, validation: nil, classWeights: nil, seed: 0, heldOutCount: 10)
    let store = try FeatureStore(task, options: options, monitor: ProgressMonitor())
    return try store.features(for: store.usualRecipe)
  }

  private func values(_ text: String, _ features: FeatureStore.Features) -> [String: Float] {
    let extractor = features.extractor
    return Dictionary(
      uniqueKeysWithValues: extractor.features(of: text).map {
        (extractor.vocabulary.name(of: $0.id), $0.value)
      })
  }

  @Test func tfidfFollowsTheManualsFormula() throws {
    let found = values("b b a new", try features(["a b", "a c", "a"]))
    let rare = (16 * (1 + log(4.0 / 2))).rounded() / 16
    let (a, b) = (1.0, (1 + log(2.0)) * rare)
    let length = (a * a + b * b + rare * rare).squareRoot()
    #expect(Set(found.keys) == ["a", "b"])
    #expect(
      abs(Double(found["a"] ?? 0) - a / length) < 1e-6 && abs(Double(found["b"] ?? 0) - b / length) < 1e-6)
  }

  @Test func runsOfWordsAndCharactersAreCounted() throws {
    let found = try features(["Go go go", "no"]) {
      ($0.wordNGrams, $0.characterNGrams, $0.weighting, $0.normalizes) = (2...3, 3...4, .counts, false)
    }
    let expected: [String: Float] = [
      "<s> go": 1, "go go": 2, "go </s>": 1, "<s> go go": 1, "go go go": 1, "go go </s>": 1,
      "[␣go]": 3, "[go␣]": 3, "[␣go␣]": 3,
    ]
    #expect(values("go GO go", found) == expected)
  }

  @Test func optionsLeaveWordsOut() throws {
    let texts = ["The cat cat sat on it", "the Cat sat mat"]
    func names(_ configure: (inout FeatureOptions) -> Void) throws -> [String] {
      values(texts.joined(separator: " "), try features(texts, configure)).keys.sorted()
    }
    #expect(try names { $0.minimumCount = 2 } == ["cat", "sat", "the"])
    #expect(try names { $0.vocabularySize = 1 } == ["cat"])
    #expect(try names { ($0.minimumWordLength, $0.stopWords) = (3, ["THE"]) } == ["cat", "mat", "sat"])
    #expect(try names { ($0.foldsCase, $0.minimumCount) = (false, 2) } == ["cat", "sat"])
  }

  @Test(arguments: [(1, 10_000), (2, 10_000), (1, 40)], [TermWeighting.tfidf, .presence])
  func trainingAndPredictionSeeTheSameFeatures(limits: (count: Int, size: Int), weighting: TermWeighting)
    throws
  {
    let texts = toyTexts().map(\.text) + ["Cafe\u{301} <b>café</b> 日本語 😀😀", "", "once"]
    let found = try features(texts) {
      ($0.wordNGrams, $0.characterNGrams) = (1...4, weighting == .tfidf ? 1...5 : 0...0)
      ($0.minimumCount, $0.vocabularySize, $0.weighting) = (limits.count, limits.size, weighting)
    }
    for (text, row) in zip(texts, found.matrix.rows) {
      let predicted = found.extractor.features(of: text)
      #expect(predicted.map(\.id) == (0..<row.count).map { Int(row.ids[$0]) })
      #expect(predicted.map(\.value) == (0..<row.count).map { row.values[$0] })
    }
    #expect(values("café", found) == values("cafe\u{301}", found))
  }

  @Test func aLargeCorpusGivesTheSameFeaturesAfterLettingGoOfItsCounts() throws {
    var options = FeatureOptions()
    options.characterNGrams = 0...0
    let task = try ClassificationTask(
      toyTexts(), validation: nil, classWeights: nil, seed: 0, heldOutCount: 10)
    let store = try FeatureStore(task, options: options, monitor: ProgressMonitor())
    store.largeWordCount = 0
    for weighting in [TermWeighting.tfidf, .presence, .counts] {
      var recipe = store.usualRecipe
      recipe.weighting = weighting
      let found = try store.features(for: recipe)
      for (text, row) in zip(task.texts, found.matrix.rows) {
        #expect(found.extractor.features(of: text).map(\.value) == (0..<row.count).map { row.values[$0] })
      }
    }
  }

  @Test(arguments: [["这家酒店很好", "这家酒店不好"], ["อาหารอร่อยมาก", "อาหารไม่อร่อย"], ["အရမ်းကောင်းတယ်", "မကောင်းဘူး"]])
  func scriptsWithoutSpacesGetLongerRuns(texts: [String]) throws {
    let found = try features(texts) { ($0.wordNGrams, $0.characterNGrams) = (nil, nil) }
    #expect(values(texts[0], found).keys.contains { $0.split(separator: " ").count == 3 })
  }
}
