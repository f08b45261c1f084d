import Glossa
import GlossaTestSupport
import Testing

/// Slips at the keyboard, and failures half-way, that must cost no data.
struct LostDataTests {
  private let glossa: CommandRunner

  init() throws {
    glossa = try Workbench().glossa
    try glossa.folder.write("stop.txt", "the\nof\n")
    try glossa.folder.write("vectors.txt", "ripe 1 0\nsteel 0 1\n")
    try glossa.folder.write("terms.json", #"{"PER": ["Ann"]}"#)
    try glossa.folder.write("names.conll", "I O\nmet O\nAnn B-PER\n")
    try glossa.shell("mkdir parts; cp train.csv test.csv parts")
  }

  @Test(arguments: [
    ("evaluate Things.glossa parts --errors parts/test.csv", "parts/test.csv"),
    ("evaluate Things.glossa parts --errors parts/train.csv", "parts/train.csv"),
    ("compare Things.glossa Things.glossa parts --changes parts/test.csv", "parts/test.csv"),
    ("convert parts -o parts/test.csv", "parts/test.csv"),
    ("split parts -o parts --to csv", "parts/train.csv"),
    ("predict Things.glossa --input parts -o parts/test.csv", "parts/test.csv"),
    ("train classifier train.csv --stop-words stop.txt -o stop.txt", "stop.txt"),
    ("train classifier train.csv --embedding vectors.txt -o vectors.txt", "vectors.txt"),
    ("train classifier train.csv --embedding Things.glossa -o Things.glossa", "Things.glossa"),
    ("train classifier train.csv --lemmatizer Things.glossa -o Things.glossa", "Things.glossa"),
    ("train tagger names.conll --gazetteer terms.json -o terms.json", "terms.json"),
    ("train classifier -o test.csv train.csv", "test.csv"),
    ("edit Things.glossa -o test.csv", "test.csv"),
    ("train classifier - -o train.csv <train.csv", "train.csv"),
    ("convert - -o train.csv <train.csv", "train.csv"),
    ("convert /dev/stdin -o train.csv <train.csv", "train.csv"),
    ("evaluate Things.glossa - --errors test.csv <test.csv", "test.csv"),
    ("predict Things.glossa -o stop.txt <stop.txt", "stop.txt"),
    ("analyze --group-by @language -o stop.txt <stop.txt", "stop.txt"),
    ("search of --input - -o stop.txt <stop.txt", "stop.txt"),
  ])
  func anOutputThatWouldLoseDataIsRefused(command: String, victim: String) throws {
    let before = try Data(contentsOf: glossa.folder[victim])
    let result = try glossa.shell("glossa " + command)
    #expect(result.status == 2 && result.errors.contains("error: \(victim) "))
    #expect(try Data(contentsOf: glossa.folder[victim]) == before)
  }

  /// The limit on a file's size stops the large test part, after the small training part was written.
  @Test func aSplitThatFailsKeepsTheOldOneWhole() throws {
    let split = "glossa split '\(Checkout.url("Datasets/reviews.csv").path)' -o s --test-fraction 0.9"
    let result = try glossa.shell(
      """
      \(split) -q >/dev/null; cp -r s before
      (ulimit -f 50; exec \(split) --seed 1 2>&1) | grep 'error: s/test.jsonl'
      diff -r before s
      """)
    #expect(result.status == 0, "\(result.output)")
  }

  @Test func aReportThatFailsKeepsTheOldModel() throws {
    let result = try glossa.shell(
      """
      cp Things.glossa before
      (ulimit -f 12; exec glossa train classifier train.csv --preset word-counts -o Things.glossa --report r.html 2>&1) \
        | grep 'error: r.html'
      cmp before Things.glossa
      """)
    #expect(result.status == 0, "\(result.output)")
  }
}
