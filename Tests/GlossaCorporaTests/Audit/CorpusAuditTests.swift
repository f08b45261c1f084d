import GlossaCorpora
import Testing

struct CorpusAuditTests {
  func corpus(_ counts: KeyValuePairs<String, Int>, prefix: String = "") -> Corpus<LabeledText> {
    Corpus(
      counts.flatMap { label, count in
        (0..<count).map { LabeledText(text: "\(prefix)\(label) \($0)", label: label) }
      })
  }

  func kinds(_ corpus: Corpus<LabeledText>) -> [String] { problems(of: CorpusAudit(corpus)).map(\.kind) }

  /// The texts of `corpus` differ only in a number, so every audit also finds near-copies.
  func problems(of audit: CorpusAudit) -> [DataWarning] {
    audit.problems.filter { $0.kind != "near_duplicate" }
  }

  @Test func soundDataHasNoProblems() throws {
    let sound = corpus(["C": 9, "C++": 9, "1": 9, "-1": 9])
    #expect(kinds(sound) == [])
    try sound.checkTrainable()
  }

  @Test func locatesDuplicatesAndConflicts() {
    let repeats = [("A 0", "a"), ("a 1", "b"), ("a 1 ", "b")].map { LabeledText(text: $0, label: $1) }
    let audit = CorpusAudit(Corpus(corpus(["a": 5, "b": 5]).examples + repeats))
    #expect(
      audit.problems.map { "\($0.kind) \($0.count)" } == ["duplicate 1", "conflict 1", "near_duplicate 2"])
    #expect(
      audit.problems[1].occurrences.map(\.description) == ["examples:12: \"a 1\" is b here, but a at line 2"])
    #expect(audit.seriousProblems.map(\.kind) == ["conflict"])
  }

  @Test func comparesTrainingAndTestData() {
    let test = corpus(["a": 2]) + corpus(["b": 1, "new": 1], prefix: "other ")
    let problems = problems(of: CorpusAudit(corpus(["a": 5, "b": 5, "unsup": 5]), test: test))
    #expect(
      problems.map { "\($0.kind) \($0.count)" } == [
        "overlap 2", "label_not_in_test 1", "label_not_in_training 1",
      ])
  }

  @Test func findsRareImbalancedAndSuspectLabels() {
    #expect(kinds(corpus(["a": 30, "b": 1])) == ["rare_label", "imbalance"])
    #expect(
      kinds(corpus(["good": 9, "good.": 5, "ｇｏｏｄ": 5, "nan": 5])) == ["similar_label", "placeholder_label"])
    #expect(kinds(corpus(["positive": 10, "postive": 2])).first == "similar_label")
    #expect(kinds(corpus(["a": 5, "b": 5, "a;b": 5])) == ["packed_labels"])
    #expect(kinds(corpus(["a": 5, "b": 5, "a b": 5])) == ["packed_labels"])
    #expect(kinds(corpus(["good": 5, "very good": 5])).isEmpty)
  }

  @Test func suggestsMergingRatings() {
    let message = CorpusAudit(corpus(["1": 5, "2": 5, "3": 5, "4": 5, "5": 5])).problems.first?.message ?? ""
    #expect(message.hasSuffix("`labelMap: 1,2=negative` `labelMap: 3=neutral` `labelMap: 4,5=positive`"))
    #expect(kinds(corpus(["0": 5, "1": 5, "2": 5])) == [])
  }

  @Test func refusesOneLabelAndIdentifiers() {
    expectError("two labels") { try corpus(["a": 5]).checkTrainable() }
    expectError("\"id\"", "looks like an id") {
      try texts("id,text\n1,a b\n2,c d\n3,e f\n") { $0.labelColumn = "id" }.checkTrainable()
    }
  }
}
