import Glossa
import Testing

@testable import GlossaEvaluation

struct PassageTests {
  @Test func columnsAlignByDisplayWidth() {
    let table = TextTable(header: ["Label", "N"], rows: [["正面", "1"], ["e\u{301}", "100"], ["👍", "20"]])
    #expect(table.lines == ["Label    N", "正面     1", "e\u{301}      100", "👍      20"])
  }

  @Test func longCellsAreCut() {
    #expect("abcdef".truncated(toWidth: 6) == "abcdef")
    #expect("abcdefg".truncated(toWidth: 6) == "abcde…")
    #expect("正面正面".truncated(toWidth: 6) == "正面…")
  }

  @Test func usersTextStaysText() {
    let passages: [Passage] = [
      .heading(hostileText), .paragraph(hostileText), .table(TextTable(header: ["x"], rows: [[hostileText]])),
    ]
    #expect(!passages.plainText.contains("\u{1B}"))
    for markup in ["<script", "[a](b)", "@name", "> | ", "\u{1B}"] {
      #expect(!passages.markdown.contains(markup))
    }
  }

  @Test func fewLabelsGetAMatrix() {
    let text = ClassifierEvaluation(actual: "aaab", predicted: "aabb").scorecard.description
    #expect(text.hasSuffix("     a  b\n  a  2  1\n  b  ·  1"))
  }

  @Test func manyLabelsGetShortLists() {
    var evaluation = ClassifierEvaluation()
    for label in 0..<150 {
      evaluation.add(actual: "label \(label)", predicted: "label \(label)")
      evaluation.add(actual: "label \(label)", predicted: "label \(label / 2)")
    }
    let text = evaluation.scorecard.description
    #expect(text.contains("The 12 weakest of 150 labels") && text.contains("The 12 commonest of 149"))
    #expect(text.split(separator: "\n").count < 40)
    #expect(evaluation.scorecard.passages(allLabels: true).plainText.split(separator: "\n").count > 300)
  }
}
