import GlossaTestSupport
import GlossaWorkflows
import Testing

struct MemoryBudgetTests {
  private let desk: Desk

  init() throws {
    desk = try Desk()
    for (name, count, seed) in [("topics.csv", 300, 1 as UInt64), ("more.csv", 100, 2)] {
      let rows = topicalTexts(count: count, labelCount: 3, seed: seed).map { "\($0.text),\($0.labels[0])\n" }
      try desk.folder.write(
        name, "text,label\nan odd one,TOPIC0\n".replacing("odd", with: name) + rows.joined())
    }
  }

  private func train(
    within budget: Int?, _ change: (inout TrainingRequest, inout ClassifierSettings) -> Void = { _, _ in }
  ) throws -> TrainingResult {
    var request = TrainingRequest(data: [desk["topics.csv"]])
    var settings = ClassifierSettings()
    settings.features.characterNGrams = 0...0
    settings.maximumMemory = budget
    change(&request, &settings)
    return try request.run(settings, in: desk.context)
  }

  private var wasStreamed: Bool { desk.notices.contains { $0.message.contains("temporary folder") } }

  @Test func dataThatFitsGivesTheModelOfTrainingInMemory() throws {
    #expect(try train(within: 1_000_000_000).file.data == train(within: nil).file.data)
    #expect(!wasStreamed)
  }

  @Test func aTestSplitIsThatOfTrainingInMemory() throws {
    let results = try [60_000_000, nil].map {
      try train(within: $0) { request, _ in request.testFraction = 0.2 }
    }
    #expect(wasStreamed)
    #expect(results[0].file.labels == ["topic0", "topic1", "topic2"])
    #expect(results[0].file.training.dataFingerprint == results[1].file.training.dataFingerprint)
    #expect(results[0].test?.exampleCount == results[1].test?.exampleCount)
    #expect(results[0].file.textColumns == ["text"])
  }

  @Test func validationAndTestDataAreUsedAndRefittedOn() throws {
    let result = try train(within: 60_000_000) { request, _ in
      request.validation = desk["more.csv"]
      request.test = desk["more.csv"]
    }
    #expect(result.validation?.exampleCount == 101 && result.test?.exampleCount == 101)
    #expect(result.file.validationScores?.source == "the validation data")
    let refitted = try train(within: 60_000_000) { request, _ in
      request.test = desk["more.csv"]
      request.refits = true
    }
    #expect(refitted.file.training.exampleCount == 402)
    #expect(refitted.file.testScores?.source == "the test data, before the model was refitted on it")
  }

  @Test func overlapIsFound() throws {
    let result = try train(within: 60_000_000) { request, _ in
      request.validation = desk["topics.csv"]
      request.test = desk["topics.csv"]
    }
    #expect(desk.warningKinds.count { $0 == "overlap" } == 2)
    #expect(result.file.validationScores?.source == "held-out training data")
  }

  @Test func aSampledOverlapGivesBothScoresOnTheSample() throws {
    let fresh = topicalTexts(count: 6000, labelCount: 3, seed: 3)
    let rows = (fresh + topicalTexts(count: 300, labelCount: 3, seed: 1).prefix(6))
    try desk.folder.write("large.csv", "text,label\n" + rows.map { "\($0.text),\($0.labels[0])\n" }.joined())
    _ = try train(within: 50_000_000) { request, _ in request.test = desk["large.csv"] }
    let message = try #require(desk.notices.first { $0.warningKind == "overlap" }).message
    let found = try #require(
      message.firstMatch(of: /(\d+) of ([\d,]+) sampled.* ([\d.]+)% with .* ([\d.]+)%/))
    let numbers = [found.1, found.2, found.3, found.4].compactMap { Double($0.replacing(",", with: "")) }
    // Leaving a few rows out can move the score by their share at most, and by rounding.
    #expect(abs(numbers[2] - numbers[3]) <= 100 * numbers[0] / numbers[1] + 0.1)
  }

  @Test func tooSmallABudgetNamesTheLeastThatDoes() throws {
    var least = 0
    #expect { try train(within: 1000) } throws: { error in
      least = "\(error)".firstMatch(of: /at least (\d+) MB/).flatMap { Int($0.1) } ?? 0
      return (error as? GlossaError)?.settings == ["maximumMemory"]
    }
    #expect(throws: GlossaError.self) { try train(within: (least - 1) * 1_000_000) }
    #expect(try train(within: least * 1_000_000).file.training.exampleCount == 301)
  }

  @Test func whatNeedsEveryExampleIsRefused() {
    let changes: [(inout TrainingRequest, inout ClassifierSettings) -> Void] = [
      { request, _ in request.foldCount = 3 }, { request, _ in request.drawsLearningCurve = true },
      { $1.algorithm = .markov }, { $1.algorithm = .transfer }, { $1.hiddenLayers = [8] },
      { $1.isOrdered = true },
      { $1.search.tuning = Tuning() }, { $1.fineTuning = FineTuningOptions() },
    ]
    for change in changes {
      #expect { try train(within: 60_000_000, change) } throws: {
        "\($0)".contains("needs every example in memory")
      }
    }
  }

  @Test func aRunThatWouldNotFitNamesTheSetting() {
    #expect {
      try SystemMemory.$assumedRoom.withValue(.init(byteCount: 100_000, bound: "that is left")) {
        try train(within: nil)
      }
    } throws: { ($0 as? GlossaError)?.settings == ["maximumMemory"] }
  }
}
