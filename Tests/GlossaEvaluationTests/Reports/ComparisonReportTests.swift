import Glossa
import GlossaCorpora
import Testing

@testable import GlossaEvaluation

struct ComparisonReportTests {
  /// A tagger that gives each sentence the tags that its first token leads to.
  private struct ScriptedTagger: Evaluable {
    let tags: [String: [String]]

    var emptyEvaluation: TaggerEvaluation { TaggerEvaluation(scheme: TagScheme(.iob2)) }

    func judge(_ batch: Corpus<TaggedSentence>, into evaluation: inout TaggerEvaluation) throws
      -> [JudgedExample]
    {
      try batch.map { try evaluation.add($0, predicted: tags[$0.tokens[0]] ?? $0.tags) }
    }
  }

  /// The page's two columns.
  private func columns(of comparison: Comparison) throws -> (fixed: Substring, broken: Substring) {
    let html = ComparisonReport(comparison, title: "Old → New", source: "test data").html
    let match = try #require(html.firstMatch(of: /(?s)id="fixed"(.*)id="broken"(.*?)<\/section>/))
    return (match.1, match.2)
  }

  @Test func textsStandInTheirColumnWithBothAnswers() throws {
    let comparison = try Comparison(
      old: ScriptedClassifier(letters: "bab"), new: ScriptedClassifier(letters: "aaa"),
      on: Corpus(letters: "aab"))
    let (fixed, broken) = try columns(of: comparison)
    #expect(fixed.contains(#"Old <b class="wrong">b</b> new <b class="right">a</b></p><p dir="auto">0</p>"#))
    #expect(broken.contains(#"Old <b class="right">b</b> new <b class="wrong">a</b></p><p dir="auto">2</p>"#))
    #expect(!(fixed + broken).contains(">1</p>"))
  }

  @Test func sentencesShowTheOldTagsAboveTheNew() throws {
    let corpus = Corpus(
      ["Ann left", "Bob left"].map { TaggedSentence(tokens: $0.words, tags: ["B-PER", "O"]) })
    let comparison = try Comparison(
      old: ScriptedTagger(tags: ["Ann": ["B-LOC", "O"]]), new: ScriptedTagger(tags: ["Bob": ["B-ORG", "O"]]),
      on: corpus)
    let (fixed, broken) = try columns(of: comparison)
    #expect(fixed.contains(/Old<.*"wrong">Ann&nbsp;<sub>LOC.*New<.*"right">Ann&nbsp;<sub>PER/))
    #expect(broken.contains(/Old<.*"right">Bob&nbsp;<sub>PER.*New<.*"wrong">Bob&nbsp;<sub>ORG/))
  }

  @Test func aLongListSaysHowManyItLeavesOut() throws {
    let right = String(repeating: "a", count: 130)
    let comparison = try Comparison(
      old: ScriptedClassifier(letters: right.replacing("a", with: "b")),
      new: ScriptedClassifier(letters: right),
      on: Corpus(letters: right))
    let (fixed, broken) = try columns(of: comparison)
    #expect(fixed.contains("the first 100 of 130 texts") && fixed.ranges(of: "<article>").count == 100)
    #expect(broken.contains("0 texts") && comparison.json["fixed"]?.array?.count == 20)
  }

  @Test func usersTextStaysText() throws {
    let sentence = TaggedSentence(tokens: [hostileText], tags: ["B-" + hostileText], id: hostileText)
    let comparison = try Comparison(
      old: ScriptedTagger(tags: [hostileText: ["O"]]), new: ScriptedTagger(tags: [:]), on: Corpus([sentence]))
    let html = ComparisonReport(comparison, title: hostileText, source: hostileText).html
    #expect(html.ranges(of: "<script").count == 1 && !html.contains("\u{1B}"))
    #expect(html.contains("<mark class=\"right\">=1+1 &lt;script&gt;alert(&quot;x&quot;)"))
  }
}
