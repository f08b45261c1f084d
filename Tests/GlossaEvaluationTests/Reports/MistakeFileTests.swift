import Glossa
import GlossaCorpora
import GlossaTestSupport
import Testing

@testable import GlossaEvaluation

struct MistakeFileTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func write(_ examples: [JudgedExample], to name: String, kind: ExampleKind) throws {
    let file = try MistakeFile(url: folder[name], kind: kind)
    try file.append(examples)
    try file.finish()
  }

  @Test(arguments: ["csv", "tsv", "jsonl", "json"])
  func mistakesReadBackAsACorpus(format: String) throws {
    let texts = [
      LabeledText(text: "=1+1, \"so\"\nthey say", label: "ham", id: "7"),
      LabeledText(text: "Hi", label: "spam", id: "8"),
    ]
    var evaluation = ClassifierEvaluation()
    try write(
      texts.map { evaluation.add($0, predicted: ["spam"]) }, to: "wrong.\(format)", kind: .labeledText)
    let corpus = try Corpus<LabeledText>(contentsOf: folder["wrong.\(format)"])
    #expect(corpus.examples == [texts[0]])
    #expect(try !folder.read("wrong.\(format)").contains("\n\"=1"))
  }

  @Test func spansAreMarkedInTheText() throws {
    var evaluation = TaggerEvaluation(scheme: TagScheme(.iob2))
    let sentence = TaggedSentence(tokens: "Zoë saw New York".words, tags: "B-PER O B-LOC I-LOC".words)
    let judged = try evaluation.add(sentence, predicted: "B-PER O O B-PER".words)
    try write([judged], to: "wrong.csv", kind: .taggedSentence)
    #expect(
      try folder.read("wrong.csv").split(separator: "\n").last
        == "[Zoë](PER) saw [New York](LOC),[Zoë](PER) saw New [York](PER),New York (LOC),York (PER),,,")
  }

  @Test func anUnfinishedFileLeavesNothing() throws {
    _ = try MistakeFile(url: folder["wrong.csv"], kind: .labeledText)
    #expect(throws: GlossaError.self) { try MistakeFile(url: folder["wrong.xlsx"], kind: .labeledText) }
    #expect(try folder.names().isEmpty)
  }
}
