import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaCorpora

struct NearCopyTests {
  private func groups(_ texts: [String], labels: [String]? = nil) -> [Int] {
    ExampleGroups(texts.enumerated().map { LabeledText(text: $1, label: labels?[$0] ?? "same") }).numbers
  }

  @Test(arguments: [
    "The  soup was\tcold", "thesoup was co ld", "<p>The <b>soup</b> was&nbsp;cold</p>",
    "The soup was cold!!!",
    "“THE SOUP”, was cold…", "The soup was cold #48213", "2026-03-01 10:15 The soup was cold",
    "The soup was cold https://example.org/a?b=c", "The soup was cold (X77412)",
  ])
  func spacingMarkupMarksAndNumbersMakeNoNewText(twin: String) {
    #expect(groups(["The soup was cold", "The tea was cold", twin], labels: ["a", "a", "b"]) == [0, 1, 0])
  }

  @Test(arguments: [
    ["turn on", "turn off"], ["turn on the lamp", "turn off the lamp"], ["👍", "👎"], ["!!!", "???"],
    ["404", "500"],
    ["could you turn on the light in the hall", "could you turn off the light in the hall"], ["打开灯", "关闭灯"],
    ["play the mp3", "play the mp4"], ["error 404 500 503", "error 200 201 204"],
  ])
  func shortTextsThatDifferInAWordAreDifferent(pair: [String]) {
    let others = madeUpTexts(count: 200, seed: 1)
    #expect(groups(pair + others, labels: ["on", "off"] + others.map { _ in "x" }).prefix(2) == [0, 1])
  }

  private static let edits: [@Sendable (_ words: [String], _ copy: Int) -> [String]] = [
    { words, copy in
      words + [["kind", "regards", "the", "sales", "desk"], ["sent", "from", "my", "phone"]][copy % 2]
    },
    { words, copy in ["dear", ["team", "all"][copy % 2]] + words + ["thanks", "again"] },
    { words, copy in words.enumerated().map { $0 == 3 * copy + 1 ? "changed" : $1 } },
    { words, copy in words.enumerated().map { [1, 5, 9].contains($0 - 2 * copy) ? $1 + "x" : $1 } },
    { words, copy in words.enumerated().filter { $0.offset != 4 * copy }.map(\.element) },
    { words, copy in words + madeUpTexts(count: 1, length: 4, seed: UInt64(words[0].utf8.count + copy)) },
  ]

  @Test(arguments: edits.indices, [14, 120])
  func signaturesAndAFewWordsMakeNoNewText(edit: Int, length: Int) {
    let texts = madeUpTexts(count: 150, length: length, seed: 2)
    let copies = (0..<2).flatMap { copy in
      texts.map { Self.edits[edit]($0.split(separator: " ").map(String.init), copy).joined(separator: " ") }
    }
    #expect(groups(texts + copies) == Array(repeating: Array(0..<150), count: 3).flatMap { $0 })
  }

  @Test(arguments: [20, 300]) func aLongSignatureThatAllTextsHaveJoinsNone(length: Int) {
    let signature = madeUpTexts(count: 1, length: length, seed: 3)[0]
    #expect(
      groups(madeUpTexts(count: 200, length: 6, seed: 4).map { $0 + " " + signature }) == Array(0..<200))
  }

  @Test func theManyFillingsOfOneFormAreOneGroup() {
    let form = madeUpTexts(count: 1, length: 24, seed: 5)[0]
    let fillings = madeUpTexts(count: 60, length: 1, seed: 6).map { "hello \($0) \(form)" }
    #expect(groups(fillings + madeUpTexts(count: 100, seed: 7)) == fillings.map { _ in 0 } + Array(1...100))
  }

  @Test func nearCopiesAndGroupsStayOnOneSideOfEveryDivision() {
    var examples = madeUpTexts(count: 90, seed: 8).enumerated().map {
      LabeledText(text: $1, label: "l\($0 % 2)")
    }
    for index in 0..<60 { examples[index].group = "customer \(index / 3)" }
    examples += examples[60...].map { LabeledText(text: $0.text + "!", label: $0.label) }
    let splitter = Splitter(examples, seed: 1)
    #expect(splitter.kinship.count == 50 && splitter.warning == nil)
    for split in splitter.folds(4) + [splitter.split(heldOutFraction: 0.3)] {
      let sides = [split.training, split.heldOut].map { Set($0.map { splitter.kinship.numbers[$0] }) }
      #expect(sides[0].isDisjoint(with: sides[1]) && sides[1].count >= 8)
    }
  }

  @Test func copiesOfTooFewTextsArePartedWithAWarning() {
    let examples = (0..<40).map {
      LabeledText(text: "\(["good", "bad"][$0 % 2]) meal \($0)", label: "l\($0 % 2)")
    }
    let splitter = Splitter(examples)
    #expect(splitter.split(heldOutFraction: 0.25).heldOut.count == 10)
    #expect(splitter.warning?.message.hasPrefix("the 40 examples are near-copies of only 2 texts") == true)
  }

  @Test func numbersThatNeverRepeatCanBeSplit() {
    let examples = madeUpTexts(count: 50, seed: 9).enumerated().map {
      LabeledText(text: $1, label: "\($0).5")
    }
    #expect(Splitter(examples).split(heldOutFraction: 0.2).heldOut.count == 10)
  }

  @Test func anAuditListsTheGroupsAndWhatTheTestDataShares() {
    func corpus(_ texts: [String]) -> Corpus<LabeledText> {
      Corpus(texts.map { LabeledText(text: $0, label: "a") })
    }
    let audit = CorpusAudit(
      corpus(["cold soup", "hot tea", "Cold soup!", "cold soup", "<i>cold</i> soup"]),
      test: corpus(["ice", "hot tea?"]))
    let details = ["near_duplicate", "overlap"].map { kind in
      audit.problems.first { $0.kind == kind }?.occurrences.map(\.description)
    }
    #expect(details[0] == [#"examples:1: "cold soup", nearly as at line 3 and line 5"#])
    #expect(details[1] == [#"examples:2: "hot tea?", as at examples:2"#])
  }
}
