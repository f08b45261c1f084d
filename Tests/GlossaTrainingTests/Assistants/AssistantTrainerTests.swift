import Glossa
import GlossaCorpora
import GlossaTestSupport
import Testing

@testable import GlossaEvaluation
@testable import GlossaTraining

struct AssistantTrainerTests {
  private static let names = ["oslo", "lima", "bern", "riga", "baku", "doha", "kiev", "rome", "suva", "male"]

  /// The word that tells the intent stands too far from the name for a tagger to see it.
  private func corpus(names: [String] = names) -> Corpus<Utterance> {
    let kinds = [("fly", "city"), ("play", "song"), ("greet", nil)]
    let middles = ["a b c d e f g h i j k l m", "m l k j i h g f e d c b a"]
    return Corpus(
      kinds.flatMap { intent, slot in
        names.enumerated().map { index, name in
          let tokens = [intent] + middles[index % 2].split(separator: " ").map(String.init) + [name]
          let tags = tokens.dropLast().map { _ in "O" } + [slot.map { "B-" + $0 } ?? "O"]
          var sentence = TaggedSentence(tokens: tokens, tags: tags)
          sentence.group = name
          return Utterance(intent: intent, sentence: sentence)
        }
      })
  }

  @Test func obeysTheLaws() throws { try checkLaws(of: AssistantTrainer(), on: corpus()) }

  @Test func theIntentDecidesWhichSlotsThereCanBe() throws {
    let assistant = try AssistantTrainer().train(on: corpus())
    #expect(assistant.labels.map(assistant.slotNames) == [["city"], [], ["song"]])
    var generator = SeededGenerator(seed: 1)
    var words = ["fly", "play", "greet", "a", "m", "l", "b"] + Self.names
    let texts = (0..<200).map { _ in
      generator.shuffle(&words)
      return words.prefix(6).joined(separator: " ")
    }
    let predictions = assistant.predictions(for: texts)
    #expect(predictions.contains { !$0.slots.isEmpty })
    for prediction in predictions {
      #expect(
        Set(prediction.slots.map(\.name)).isSubset(of: assistant.slotNames(of: prediction.intent.bestLabel)))
    }
    let alone = try TaggerTrainer().train(on: corpus().sentences).evaluation(on: corpus().sentences)
    let together = try assistant.evaluation(on: corpus())
    #expect(try together.value(of: .spanF1) > alone.value(of: .spanF1))
  }

  @Test func theEstimateJoinsBothPartsOnTheSameUtterances() throws {
    var examples = corpus().examples
    // One utterance of ten gets a slot that nothing tells of.
    for index in [0, 11, 12] { examples[index].sentence.tags[3] = "B-noise\(index)" }
    let estimate = try #require(try AssistantTrainer().outcome(on: Corpus(examples)).validation)
    #expect(estimate.exampleCount == 30 && estimate.accuracy == 1)
    #expect(estimate.exactMatch <= 0.9 && estimate.scorecard.headline.metric == .exactMatch)
    let wrong = estimate.scorecard.examples.mistakes
    #expect(wrong.count == 30 - Int((30 * estimate.exactMatch).rounded()))
    #expect(wrong.allSatisfy { $0.slots?.text == $0.text })
  }

  /// No utterance has a slot of several words, as the listed wordings are.
  @Test func listedWordsAreFoundAndGiveTheirValue() throws {
    let texts = ["fly to ", "book a seat to ", "get me to "].flatMap { start in
      Self.names.prefix(3).map {
        Utterance(
          text: start + $0, intent: "fly",
          slots: [MarkedSpan(range: start.count..<start.count + 4, label: "city")])
      }
    }
    var trainer = AssistantTrainer()
    trainer.values = [
      SlotValue(slot: "city", value: "New York", synonyms: ["the Big Apple"]),
      SlotValue(value: "Oslo", synonyms: ["Christiania"]),
    ]
    let assistant = try trainer.train(on: Corpus(texts + [Utterance(text: "hello there", intent: "greet")]))
    let found = assistant.predictions(for: ["fly to the big apple", "fly to christiania", "fly to bern"])
    #expect(found.map { $0.slots.map(\.value) } == [["New York"], ["Oslo"], ["bern"]])
  }

  @Test func utterancesWithoutSlotsStillTrain() throws {
    let plain = corpus().map { Utterance(text: $0.text, intent: $0.intents[0]) }
    let outcome = try AssistantTrainer().outcome(on: Corpus(plain))
    let prediction = try Assistant(data: outcome.model.file.data).prediction(for: "play a b")
    #expect(prediction.intent.label == "play" && prediction.tagging.tokens.map(\.tag) == ["O", "O", "O"])
    #expect(outcome.validation?.exactMatch == outcome.validation?.accuracy)
  }

  @Test(arguments: [false, true])
  func bothPartsShareOneEncoder(isTuned: Bool) throws {
    let encoder = try TinyEncoder.encoder()
    var trainer = AssistantTrainer(encoder: encoder)
    trainer.slots.passCount = 2
    if isTuned { trainer.fineTuning = .forTinyEncoder(epochs: 1) }
    let model = try trainer.train(on: corpus())
    let table = try encoder.component.child(named: "embedder").child(named: "network").child(named: "pieces")
    let weights = try #require(table.sections["values"])
    for bytes in [model.file.data, try Assistant(data: model.file.data).file.data] {
      #expect(bytes.ranges(of: Data(weights)).count == 1)
    }
    let heir = try AssistantTrainer(like: model)
    #expect(heir.fineTuning == trainer.fineTuning && heir.usesEncoder && heir.encoder?.tunedLayerCount == 0)
  }
}
