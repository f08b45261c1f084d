import Glossa
import GlossaCorpora
import GlossaTraining
import Testing

struct WordTaggerTests {
  private static let model = Result {
    try TaggerTrainer(algorithm: .crf).train(on: Corpus(ToySentences.trips))
  }
  private let tagger: WordTagger

  init() throws { tagger = try Self.model.get() }

  @Test func findsSpansInRawTextWithTheirRanges() {
    let text = "They stayed at home 🏠.  Ana flew to New  York. We met Bo Lind in Oslo."
    let prediction = tagger.prediction(for: text)
    #expect(prediction.sentences.map(\.count) == [6, 6, 7])
    #expect(prediction.spans.map { text[$0.range] } == ["Ana", "New  York", "Bo Lind", "Oslo"])
    #expect(prediction.spans.map(\.label) == ["PER", "LOC", "PER", "LOC"])
    for span in prediction.spans {
      #expect(span.probability > 0.5)
      #expect(prediction.tokens[span.tokens].allSatisfy { $0.probability >= span.probability - 1e-4 })
    }
  }

  @Test func readsHTMLAndPointsIntoIt() {
    let html = "<p>Ana flew to <b>New</b>&nbsp;York.</p>"
    let span = tagger.prediction(for: html, markup: .html).spans.last
    #expect(span?.text == "New York")
    #expect(span.map { html[$0.range] } == "New</b>&nbsp;York")
  }

  @Test func emptyInputGivesEmptyOutput() {
    #expect(tagger.prediction(for: " \n").tokens.isEmpty)
    #expect(tagger.tags(for: [[], ["", " "]]).map(\.count) == [0, 2])
  }

  @Test func aPredictionDoesNotDependOnWhatCameBefore() throws {
    let sentences = (0..<150).map { ToySentences.trips[$0 % 6].tokens + ["w\($0)"] }
    let fresh = try WordTagger(file: tagger.file).prediction(forTokens: sentences[149])
    #expect(tagger.predictions(forTokens: sentences).last?.tokens == fresh.tokens)
  }

  @Test func aThresholdDropsSpansAndTheirTags() {
    let prediction = tagger.prediction(for: "Ana flew to Zanzibar.")
    let weakest = prediction.spans.map(\.probability).min() ?? 0
    let kept = prediction.droppingSpans(below: weakest + 1e-6)
    #expect(prediction.spans.count == 2 && kept.spans.count == 1)
    #expect(kept.tokens.count { $0.tag != "O" } == 1)
  }

  @Test func aGazetteerOverridesWhatItOverlaps() throws {
    let teams = try GazetteerTrainer().train(on: ["TEAM": ["York City"]])
    let prediction = tagger.prediction(for: "Ana flew to New York City").overridden(by: teams)
    #expect(prediction.tokens.map(\.tag) == ["B-PER", "O", "O", "O", "B-TEAM", "I-TEAM"])
    #expect(prediction.spans.last?.probability == 1)
  }

  @Test func hypothesesAreRankedAndAddUpToOne() {
    let prediction = tagger.prediction(for: "We met Ana in Lima.")
    for (token, ranked) in zip(prediction.tokens, tagger.hypotheses(for: prediction, maximumCount: .max)) {
      #expect(ranked.first?.label == token.tag && ranked.first?.probability == token.probability)
      #expect(abs(ranked.reduce(0) { $0 + $1.probability } - 1) < 1e-4)
    }
  }

  /// With one token, the score is the logarithm of the odds between the two tags.
  @Test func anExplanationAddsUpToTheOdds() throws {
    let plain = try TaggerTrainer(algorithm: .crf).train(
      on: Corpus(["runs/VERB", "dog/NOUN", "dog/NOUN runs/VERB"].map { TaggedSentence($0) }))
    let prediction = plain.prediction(for: "hops")
    let (explanation, probability) = (
      plain.explanations(for: prediction)[0], prediction.tokens[0].probability
    )
    #expect(explanation.tag == "VERB" && explanation.rival == "NOUN")
    #expect(explanation.features.contains { $0.name == "suffix1[0]=s" && $0.weight > 0 })
    #expect(abs(explanation.score - log(probability / (1 - probability))) < 1e-3)
  }

  @Test func namesTheStrongestFeaturesOfEachLabel() {
    let features = tagger.strongestFeatures(count: 12)
    #expect(features.keys.sorted() == ["LOC", "O", "PER"])
    #expect(features["LOC"]?.contains { $0.name == "lowercase[-1]=in" } == true)
  }
}
