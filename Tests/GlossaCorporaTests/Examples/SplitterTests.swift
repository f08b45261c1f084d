import GlossaCorpora
import Testing

struct SplitterTests {
  let examples = (0..<200).map {
    LabeledText(text: "text \($0)", label: $0 < 150 ? "a" : $0 < 199 ? "b" : "lone")
  }

  @Test func holdsOutEachLabelInProportionButNeverAllOfOne() {
    for seed in 0..<10 as Range<UInt64> {
      let split = Splitter(examples, seed: seed).split(heldOutFraction: 0.2)
      let counts = Corpus(examples).subset(split.heldOut).labelCounts
      #expect(counts["a"] == 30 && counts["b"] == 10 && counts["lone"] == nil)
      #expect((split.training + split.heldOut).sorted() == Array(examples.indices))
    }
  }

  @Test func dependsOnTheSeedAlone() {
    let splits = [1, 1, 2].map { Splitter(examples, seed: $0).split(heldOutFraction: 0.5) }
    #expect(splits[0] == splits[1] && splits[0] != splits[2])
  }

  @Test func manySmallLabelsStillGiveTheRightTotal() {
    let small = (0..<300).map { LabeledText(text: "text \($0)", label: "\($0 / 3)") }
    #expect(Splitter(small).split(heldOutFraction: 0.1).heldOut.count == 30)
  }

  @Test func foldsCoverEverythingOnceAndEvenly() {
    let folds = Splitter(examples).folds(5)
    #expect(folds.flatMap(\.heldOut).sorted() == Array(examples.indices))
    #expect(folds.allSatisfy { $0.heldOut.count == 40 && $0.heldOut.count { $0 < 150 } == 30 })
    #expect(Splitter(examples.prefix(3)).folds(5).count == 3 && Splitter(examples.prefix(1)).folds(5).isEmpty)
    #expect(Splitter([LabeledText]()).split(heldOutFraction: 0.5).training.isEmpty)
  }

  @Test func equalTextsAndTemplatesStayTogether() {
    let related = (0..<20).flatMap { n in
      [
        LabeledText(text: "Café number \(n)", label: "a"),
        LabeledText(text: " CAFE\u{301} NUMBER \(n)", labels: ["b"], template: "{x} \(n)"),
        LabeledText(text: "Other filling \(n)", labels: ["b"], template: "{x} \(n)"),
        LabeledText(text: "oTHER FILLING \(n)", label: "b"),
      ]
    }
    let splitter = Splitter(related)
    for split in splitter.folds(4) + [splitter.split(heldOutFraction: 0.25)] {
      #expect(split.heldOut.count == 20 && Set(split.heldOut.map { $0 / 4 }).count == 5)
    }
  }

  @Test func spreadsTheRarestLabelOrTag() {
    let texts = (0..<40).map { LabeledText(text: "text \($0)", labels: $0 < 4 ? ["all", "rare"] : ["all"]) }
    let sentences = texts.map {
      TaggedSentence(tokens: $0.labels.map { _ in "w" } + [$0.text], tags: $0.labels + ["O"])
    }
    for splitter in [Splitter(texts), Splitter(sentences)] {
      #expect(splitter.folds(4).allSatisfy { $0.heldOut.count { $0 < 4 } == 1 })
    }
  }
}
