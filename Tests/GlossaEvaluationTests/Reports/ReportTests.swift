import Glossa
import GlossaCorpora
import GlossaTestSupport
import Testing

@testable import GlossaEvaluation

struct ReportTests {
  private func report(_ evaluation: some Evaluation) -> Report {
    Report(evaluation, title: hostileText, source: hostileText)
  }

  @Test func usersTextStaysText() throws {
    var texts = ClassifierEvaluation(labels: ["x"])
    texts.add(
      LabeledText(text: hostileText, label: hostileText, id: hostileText), at: RowLocation(file: hostileText),
      predicted: ["x"], probability: 0.5)
    var sentences = TaggerEvaluation(scheme: TagScheme(.bare))
    try sentences.add(TaggedSentence(tokens: [hostileText], tags: [hostileText]), predicted: ["O"])
    for report in [report(texts), report(sentences)] {
      #expect(report.html.split(separator: "<script").count == 2)
      #expect(report.html.contains("&lt;script&gt;alert(&quot;x&quot;)"))
      #expect(!report.markdown.contains("<script") && !(report.html + report.markdown).contains("\u{1B}"))
    }
  }

  @Test func eachCellOfTheMapHasItsExamples() {
    let html = report(ClassifierEvaluation(actual: "aab", predicted: "abb")).html
    #expect(html.contains("value=\"0\" title=\"a → b: 1\""))
    #expect(
      html.contains(
        "<template id=\"cell-0\"><p class=\"note\">1 case.</p><article><p dir=\"auto\">text 1</p>"))
    #expect(html.split(separator: "<template").count == 4)
  }

  @Test func aLongSentenceIsShownAroundItsMistake() throws {
    let tags = { (middle: String) in (0..<1000).map { $0 == 500 ? middle : "O" }.joined(separator: " ") }
    let html = report(try TaggerEvaluation(.iob2, [(tags("B-PER"), tags("O"))])).html
    #expect(html.contains("w499 <mark class=\"right\">w500&nbsp;<sub>PER</sub></mark> w501"))
    #expect(!html.contains("w100 ") && !html.contains("w900 "))
  }

  @Test func wordsAreShadedByTheirInfluence() throws {
    var evaluation = ClassifierEvaluation()
    let judged = evaluation.add(LabeledText(text: "not <bad> at all", label: "good"), predicted: ["bad"])
    let words = judged.text.split(separator: " ").map { $0.startIndex..<$0.endIndex }
    let html = ExampleView(judged, influences: zip(words, [-1, 2, 0.01]).map(Influence.init)).inFull.text
    #expect(html.contains("class=\"right\" title=\"-1.00\" style=\"--strength:0.50\">not</mark>"))
    #expect(
      html.contains("class=\"wrong\" title=\"+2.00\" style=\"--strength:1.00\">&lt;bad&gt;</mark> at all"))
  }

  @Test func emptyEvaluationsStillGiveAPage() {
    let reports = [report(ClassifierEvaluation()), report(TaggerEvaluation(scheme: TagScheme(.iob2)))]
    #expect(
      reports.allSatisfy {
        $0.html.hasSuffix("</html>\n") && $0.markdown.hasSuffix("no examples to test on.\n")
      })
  }

  @Test func theExtensionChoosesTheFormat() throws {
    let folder = try TemporaryFolder()
    let report = Report(ClassifierEvaluation(actual: "ab", predicted: "aa"), title: "Model", source: "data")
    try report.write(to: folder["report.MD"])
    #expect(
      try folder.read("report.MD").hasPrefix(
        "## Model\n\nMeasured on data: 2 texts.\n\n### Verdict\n\n- No better"))
    #expect(throws: GlossaError.self) { try report.write(to: folder["report.pdf"]) }
  }
}
