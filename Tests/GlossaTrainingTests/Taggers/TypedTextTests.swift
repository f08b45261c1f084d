import Glossa
import GlossaCorpora
import GlossaEvaluation
import Testing

@testable import GlossaTraining

/// Taggers on text as people type it, and on names that they have not seen.
struct TypedTextTests {
  private func requests() throws -> WordTagger {
    let sentences = ["miles", "nina", "ella", "duke"].flatMap { artist in
      ["play \(artist)/B-artist now", "put on blue/B-song moon/I-song by \(artist)/B-artist", "stop it now"]
    }
    return try TaggerTrainer().train(on: Corpus(sentences.map { TaggedSentence($0) }))
  }

  @Test(arguments: [
    "put on blue moon by nina.", "Put on Blue Moon by Nina!", "PUT ON BLUE MOON BY NINA",
    "put on “blue moon”, by nina 🎵",
    "put  on\u{A0}blue moon\tby nina ?!",
  ])
  func marksCaseAndSpacingThatTrainingNeverShowedChangeNothing(text: String) throws {
    let tagger = try requests()
    let plain = tagger.prediction(for: "put on blue moon by nina")
    let typed = tagger.prediction(for: text)
    #expect(typed.spans.map { $0.text.lowercased() } == ["blue moon", "nina"])
    #expect(typed.spans.map(\.probability) == plain.spans.map(\.probability))
    let tags = typed.tokens.map(\.tag)
    #expect(tagger.tags(for: typed.tokens.map(\.text)) == tags)
    #expect(tagger.hypotheses(for: typed, maximumCount: 1).map { $0[0].label } == tags)
    #expect(tagger.explanations(for: typed).map(\.tag) == tags)
    #expect(tagger.explanations(for: typed).map(\.token) == Array(tags.indices))
  }

  @Test func aSpanTakesInAMarkWithinItAndMarksAloneAreTagged() throws {
    let tagger = try requests()
    #expect(
      tagger.tags(for: ["put", "on", "blue", "-", "moon", "by", "ella"]) == [
        "O", "O", "B-song", "I-song", "I-song", "O", "B-artist",
      ])
    #expect(tagger.tags(for: ["?", "!"]) == ["O", "O"])
    let marks = tagger.prediction(for: "?!")
    #expect(marks.spans.isEmpty && tagger.explanations(for: marks).map(\.tag) == ["O", "O"])
  }

  @Test func aTaggerOfCapitalizedNamesFindsThemInLowerCase() throws {
    let tagger = try TaggerTrainer().train(on: Corpus(ToySentences.manyTrips))
    #expect(tagger.tags(for: ["flo", "saw", "lima"]) == ["B-PER", "O", "B-LOC"])
    #expect(tagger.knows("Lima") && !tagger.knows("lima"))
  }

  @Test func seenAndUnseenSpansAreScoredApart() throws {
    let tagger = try TaggerTrainer().train(on: Corpus(ToySentences.manyTrips))
    let test = ["Ana/B-PER saw Oslo/B-LOC", "Zed/B-PER saw Rome/B-LOC", "Bo/B-PER saw Yul/B-PER"].map {
      TaggedSentence($0)
    }
    let json = try tagger.evaluation(on: Corpus(test)).json
    #expect(json["seen_span_count"]?.integer == 4 && json["unseen_span_count"]?.integer == 2)
    #expect(json["seen_span_f1"]?.double == 1 && json["unseen_span_f1"]?.double == 0.5)
  }
}
