import GlossaCorpora
import Testing

struct LabelFilesTests {
  let bad = "It leaks\nToo loud\n"
  let good = "Boils fast\nLooks smart\n"
  let pairs = ["bad: It leaks", "bad: Too loud", "good: Boils fast", "good: Looks smart"]

  @Test(arguments: ["L.txt", "kettle-reviews.L", "L_reviews.txt"])
  func readsAFileForEachLabel(pattern: String) throws {
    let files = [
      pattern.replacing("L", with: "bad"): bad, pattern.replacing("L", with: "good"): good, "README": "Hi",
    ]
    let corpus = try texts(files: files)
    #expect(corpus.pairs == pairs && corpus.warningKinds == ["label_files"])
  }

  @Test(arguments: ["/", "_"])
  func readsThemInEachPartOfASplit(joint: String) throws {
    let files = [
      "train\(joint)bad.txt": bad, "train\(joint)good.txt": good, "test\(joint)bad.txt": good,
      "test\(joint)good.txt": bad,
    ]
    #expect(try texts(files: files).pairs == pairs)
  }

  @Test func joinsFilesThatHaveTheirOwnLabels() throws {
    let files = [
      "shop.txt": "It leaks\t0\nBoils fast\t1\nToo loud\t0\n",
      "film.txt": "So dull\t0\nA joy\t1\nGreat fun\t1\n",
    ]
    #expect(try texts(files: files).labelCounts == ["0": 3, "1": 3])
  }

  @Test func readsTextsAndLabelsLineForLine() throws {
    let (all, labels) = (bad + good, "bad\nbad\ngood\ngood\n")
    let split = [
      "train_text.txt": all, "train_labels.txt": labels, "test_text.txt": all, "test_labels.txt": labels,
    ]
    #expect(try texts(files: split).pairs == pairs)
    let two = ["sents.txt": all, "moods.txt": labels, "shops.txt": "1\n2\n1\n2\n"]
    expectError("\"moods\" and \"shops\"") { try texts(files: two) }
    #expect(try texts(files: two) { $0.labelColumn = "moods" }.pairs == pairs)
    expectError("labels.txt", "5 lines") {
      try texts(files: ["texts.txt": all, "labels.txt": labels + "bad\n"])
    }
  }

  @Test func documentsStayDocuments() {
    expectError("no labels") { try texts(files: ["1.txt": bad, "2.txt": good]) }
    expectError("no labels") {
      try texts(files: ["ode.txt": bad + "\n" + good, "song.txt": good + "\n" + bad])
    }
  }
}
