import Glossa
import GlossaCorpora
import GlossaEvaluation
import Testing

@testable import GlossaTraining

/// Carries blocks between the steps as a cluster does.
private struct Cluster {
  typealias Block = StoredArray<UInt8>

  var trainer = ClassifierTrainer()
  var partitionCount = 4
  /// All that the partitions sent to the driver.
  var received: [Block] = []

  init() { trainer.features.characterNGrams = 0...0 }

  mutating func train(on corpus: [LabeledText], inputCount: Int = 2) throws -> TrainingOutcome<TextClassifier>
  {
    let lines = corpus.map {
      (["text": JSONValue($0.text), "labels": JSONValue($0.labels)] as JSONValue).text() + "\n"
    }
    var plan = try PartitionStep.plan(for: trainer, partitionCount: partitionCount)
    let dealt = try (0..<inputCount).map { input in
      let part = lines[input * lines.count / inputCount..<(input + 1) * lines.count / inputCount]
      return try PartitionStep.deal.outputs(from: [plan, Block(Array(part.joined().utf8))])
    }
    let surveys = try onEach(.survey) { index in [plan, Block(dealt.flatMap { $0[index] })] }
    plan = try PartitionStep.plan.outputs(from: [plan] + surveys.map { $0[1] })[0]
    let terms = try onEach(.count) { [plan, surveys[$0][0]] }.map { $0[0] }
    let vocabulary = try PartitionStep.vocabulary.outputs(
      from: [plan] + PartitionStep.merge.outputs(from: terms))[0]
    let encoded = try onEach(.encode) { [plan, vocabulary, surveys[$0][0]] }
    let start = try PartitionStep.begin.outputs(from: [plan] + encoded.map { $0[1] })
    var driver = [start[2], start[1]]
    var duals = encoded.map { _ in [Block]() }
    while driver.count == 2 {
      let improved = try onEach(.improve) { [plan, start[0], driver[1], encoded[$0][0]] + duals[$0] }
      duals = improved.map { [$0[0]] }
      let sum = try PartitionStep.add.outputs(from: improved.map { $0[1] })
      driver = try PartitionStep.advance.outputs(from: [plan, start[0], driver[0]] + sum)
    }
    return try PartitionStep.outcome(
      of: [plan, start[0], driver[0], vocabulary], by: trainer, textColumns: [])
  }

  private mutating func onEach(_ step: PartitionStep, _ inputs: (Int) -> [Block]) throws -> [[Block]] {
    let outputs = try (0..<partitionCount).map { try step.outputs(from: inputs($0), partition: $0) }
    received += outputs.compactMap(\.last)
    return outputs
  }
}

struct PartitionStepTests {
  @Test(arguments: [(2, 1), (18, 1), (4, 2)])
  func scoresAsOneProcessDoes(labelCount: Int, labelsPerText: Int) throws {
    let corpus = topicalCorpus(count: 360, labelCount: labelCount, labelsPerText: labelsPerText, seed: 1)
    let test = topicalCorpus(count: 300, labelCount: labelCount, labelsPerText: labelsPerText, seed: 2)
    var cluster = Cluster()
    let outcome = try cluster.train(on: corpus.examples)
    let models = [outcome.model, try cluster.trainer.train(on: corpus)]
    let scores = models.map { $0.evaluation(on: test).scorecard.headline.estimate.value }
    #expect(scores[0] > scores[1] - 0.03 && scores[1] > 0.7)
    #expect((60...84).contains(outcome.validation?.exampleCount ?? 0))
    #expect(models[0].file.reference != nil)
    #expect(models[0].file.training.labelCounts == models[1].file.training.labelCounts)
  }

  @Test func theOrderAndThePlacesOfTheRowsChangeNothing() throws {
    let examples = topicalCorpus(count: 100, labelCount: 3, seed: 1).examples
    var cluster = Cluster()
    let first = try cluster.train(on: examples).model.file.data
    #expect(try cluster.train(on: examples.reversed(), inputCount: 5).model.file.data == first)
  }

  @Test func noTextComesToTheDriver() throws {
    let examples = topicalCorpus(count: 60, labelCount: 2, seed: 1).examples
    var cluster = Cluster()
    _ = try cluster.train(on: examples)
    let received = String(decoding: cluster.received.joined(), as: UTF8.self).utf8
    #expect(examples.prefix(3).allSatisfy { received.firstRange(of: $0.text.utf8.prefix(30)) == nil })
  }

  @Test func partitionsMayBeEmptyAndRowsIncomplete() throws {
    let incomplete = [LabeledText(text: " ", label: "topic0"), LabeledText(text: "a text", labels: [])]
    let examples = topicalCorpus(count: 6, labelCount: 2, seed: 1).examples
    var cluster = Cluster()
    cluster.partitionCount = 12
    let outcome = try cluster.train(on: examples + incomplete)
    #expect(outcome.warnings == ["1 row with no text left out", "1 row with no label left out"])
    #expect(outcome.validation == nil)
    #expect(outcome.model.evaluation(on: Corpus(examples)).accuracy == 1)
  }

  @Test(arguments: [(0, "no examples"), (3, "needs two labels")])
  func dataThatTeachesNothingIsRefused(count: Int, problem: String) {
    #expect {
      var cluster = Cluster()
      _ = try cluster.train(on: (0..<count).map { LabeledText(text: "text \($0)", label: "one") })
    } throws: { "\($0)".contains(problem) }
  }
}
