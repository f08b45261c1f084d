import Glossa
import GlossaCorpora
import Testing

@testable import GlossaEvaluation

struct TaggerEvaluationTests {
  private let sentences = [
    ("B-PER I-PER O B-LOC", "B-PER I-PER O B-ORG"), ("B-LOC I-LOC O", "B-LOC O O"), ("O B-PER", "O I-PER"),
  ]

  @Test func aSpanNeedsItsTypeAndBothEnds() throws {
    let evaluation = try TaggerEvaluation(.iob2, sentences)
    let scorecard = evaluation.scorecard
    #expect(scorecard.headline.metric == .spanF1 && scorecard.headline.estimate.value == 0.5)
    #expect(isClose(evaluation.accuracy, 6.0 / 9))
    #expect(scorecard.confusion[actual: "PER", predicted: "PER"] == 2)
    #expect(scorecard.confusion[actual: "LOC", predicted: "ORG"] == 1)
    #expect(scorecard.confusion[actual: "LOC", predicted: nil] == 1)
    #expect(scorecard.confusion[actual: nil, predicted: "LOC"] == 1)
    #expect(evaluation.json["token_count"]?.integer == 9 && evaluation.json["span_f1"]?.double == 0.5)
  }

  @Test func plainTagsAreScoredByToken() throws {
    let evaluation = try TaggerEvaluation(.plain, [("DET NOUN", "DET NOUN"), ("VERB NOUN", "NOUN NOUN")])
    #expect(evaluation.scorecard.headline.metric == .accuracy && evaluation.accuracy == 0.75)
    #expect(try [.unseenWordAccuracy, .sentenceAccuracy].map(evaluation.value) == [0.5, 0.5])
    #expect(evaluation.json["span_f1"] == nil)
  }

  @Test func partsAddUpToTheWhole() throws {
    var sum = try TaggerEvaluation(.iob2, [sentences[0]])
    sum.add(try TaggerEvaluation(.iob2, Array(sentences[1...])))
    #expect(try sum.json == TaggerEvaluation(.iob2, sentences).json)
  }

  @Test func calibratesSpansAndNamesUnknownTypes() throws {
    var evaluation = TaggerEvaluation(scheme: TagScheme(.iob2), labels: ["O", "B-PER"])
    let judged = try evaluation.add(
      TaggedSentence(tokens: ["Ann", "in", "Rome"], tags: ["B-PER", "O", "B-LOC"]),
      predicted: ["B-PER", "O", "B-PER"], probabilities: [0.9, 0.4], knows: { _ in true })
    #expect(judged.probability == 0.4)
    #expect(evaluation.scorecard.calibration.operatingPoint(forPrecision: 1)?.coverage == 0.5)
    #expect(evaluation.scorecard.unknownLabels == ["LOC"])
  }

  @Test func lemmasAreComparedWithLeavingWordsAlone() throws {
    var evaluation = TaggerEvaluation.ofLemmas
    try evaluation.add(
      TaggedSentence(tokens: ["the", "mice"], tags: ["the", "mouse"]), predicted: ["The", "mouse"])
    #expect(try [.accuracy, .caselessAccuracy].map(evaluation.value) == [0.5, 1])
    #expect(evaluation.scorecard.baseline?.accuracy == 0.5)
    #expect(evaluation.json["per_label"] == [])
  }

  @Test(arguments: ["I-PER I-PER O I-LOC", "B-PER L-PER O U-LOC", "PER PER _ LOC"])
  func spansInAnotherSchemeAreRewritten(tags: String) {
    let sentences = [
      TaggedSentence(tokens: "a b c d".words, tags: tags.words),
      TaggedSentence(tokens: ["e"], tags: [tags.words[2]]),
    ]
    #expect(TagScheme(.iob2).rewriting(sentences).map(\.tags) == ["B-PER I-PER O B-LOC".words, ["O"]])
  }

  @Test func tagsThatDoNotMatchTheTokensAreRefused() {
    let error = #expect(throws: GlossaError.self) { try TaggerEvaluation(.plain, [("A B", "A")]) }
    #expect(error?.problem == "the sentence \"w0 w1\" has 2 tokens, 2 true tags and 1 predicted tag")
  }
}
