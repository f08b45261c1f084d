import Glossa
import GlossaTestSupport
import Testing

struct DriftCommandTests {
  let glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    let texts = Themes.texts(count: 280).enumerated()
    let known = texts.filter { $0.offset % 4 < 3 }
    let rows = known.prefix(150).map { "\($1),\(Themes.names[$0 % 4])" }
    try glossa.folder.write("train.csv", "text,label\n" + rows.joined(separator: "\n"))
    try glossa.folder.write("same.txt", known.suffix(60).map(\.element).joined(separator: "\n"))
    let changed = texts.suffix(80).map { $0 % 4 == 3 ? $1 + " x<y" : $1 }
    try glossa.folder.write("new.txt", changed.joined(separator: "\n"))
    try glossa("train", "classifier", "train.csv", "-o", "m.glossa")
  }

  @Test func theGateFailsOnlyOnDriftAndTheReportIsStillWritten() throws {
    let stable = try glossa("drift", "m.glossa", "same.txt", "--require-stable")
    #expect(
      stable.status == 0 && stable.output.hasPrefix("No drift")
        && stable.errors.contains("only a large change"))
    #expect(try glossa("drift", "m.glossa", "train.csv").errors.contains("learned from these very examples"))
    let told = try glossa("drift", "m.glossa", "new.txt")
    #expect(told.status == 0 && told.output.contains("New words") && told.output.contains("`glossa select`"))

    let gated = try glossa("drift", "m.glossa", "new.txt", "--require-stable", "--json", "--report", "r.html")
    let json = try gated.json
    #expect(gated.status == 3 && json["drifted"] == .boolean(true))
    for key in ["p_value", "unfamiliar_share", "estimated_accuracy"] {
      #expect((0..<0.9).contains(json[key]?.double ?? -1), "\(key)")
    }
    #expect(json["label_shifts"]?.array != nil && json["new_terms"]?.array?.isEmpty == false)
    let page = try glossa.folder.read("r.html")
    #expect(page.contains("x&lt;y") && !page.contains("x<y") && page.contains(" glossa select "))
  }

  @Test func anEditKeepsTheSummaryAndAnOlderModelNeedsReferenceData() throws {
    try glossa("edit", "m.glossa", "--threshold", "0.5", "--author", "Shop")
    #expect(try glossa("drift", "m.glossa", "same.txt").status == 0)

    let old = Checkout.url("Tests/GlossaTests/Frozen/v1-svm.glossa").path
    #expect(try glossa("drift", old, "new.txt").errors.contains("--reference"))
    let verdicts = try ["same.txt", "new.txt"].map {
      try glossa("drift", old, $0, "--reference", "train.csv", "--require-stable").status
    }
    #expect(verdicts == [0, 3])
  }

  /// Were a trait's hash to change, every word would seem new to a released model.
  @Test func aFrozenSummaryStillKnowsItsWords() throws {
    let frozen = Checkout.url("Tests/GlossaTests/Frozen/v1-student.glossa").path
    let verdicts = try ["same.txt", "new.txt"].map {
      try glossa("drift", frozen, $0, "--require-stable").status
    }
    #expect(verdicts == [0, 3])
  }

  @Test func anAssistantIsComparedByItsIntents() throws {
    try glossa("train", "assistant", "train.csv", "-o", "a.glossa")
    let json = try glossa("drift", "a.glossa", "new.txt", "--json").json
    #expect(json["drifted"] == .boolean(true) && json["label_shares"]?.array?.count == 3)
  }

  @Test func noTextsAndAReportOverTheDataAreRefused() throws {
    #expect(try glossa("drift", "m.glossa", "-", input: "\n \n").status == 1)
    try glossa.folder.write("notes.md", "apple pear\n")
    #expect(try glossa("drift", "m.glossa", "notes.md", "--report", "notes.md").status == 2)
  }
}
