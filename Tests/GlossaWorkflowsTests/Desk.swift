import GlossaTestSupport
import GlossaWorkflows

/// A folder with a little data of each kind, and a record of the notices that workflows give.
final class Desk {
  let folder: TemporaryFolder
  private(set) var notices: [Notice] = []

  init() throws {
    folder = try TemporaryFolder()
    let rows = (1...20).flatMap {
      ["ripe apple \($0),fruit,shop \($0 % 5)", "steel drill \($0),tool,shop \($0 % 5)"]
    }
    let words = ["red", "old", "big", "new", "wet", "dry", "odd", "hot"]
    let varied = rows.enumerated().map { "\(words[$0 / 2 % 8]) \(words[$0 / 16]) " + $1 }
    try folder.write("train.csv", "text,label,shop\n" + varied.joined(separator: "\n"))
    try folder.write(
      "test.csv", "text,label\nripe fig,fruit\nsteel file,tool\nsteel nail,tool\nripe apple,tool\n")
    try folder.write(
      "names.conll", "I O\nmet O\nAnn B-PER\n. O\n\nAnn B-PER\nleft O\n. O\n\nI O\nleft O\n. O\n")
  }

  var context: WorkflowContext {
    var context = WorkflowContext { self.notices.append($0) }
    context.vectorCache = { VectorCache(folder: self["cache"], capacity: 10_000_000) }
    return context
  }

  var warningKinds: [String] { notices.compactMap(\.warningKind) }

  subscript(name: String) -> String { folder[name].path }

  /// Trains a classifier of fruit and tools, or of the opposite, and returns its path.
  func classifier(reversed: Bool = false) throws -> String {
    let path = self[reversed ? "Reversed.glossa" : "Things.glossa"]
    var request = TrainingRequest(data: [self["train.csv"]], output: path)
    request.reading.labelMap = reversed ? ["fruit": "tool", "tool": "fruit"] : [:]
    try request.run(ClassifierSettings())
    return path
  }

  /// Trains a tagger of names, and returns its path.
  func tagger() throws -> String {
    try TrainingRequest(data: [self["names.conll"]], output: self["Names.glossa"]).run(TaggerSettings())
    return self["Names.glossa"]
  }
}

extension WorkflowResult {
  var parsed: JSONValue { get throws { try JSONValue(parsing: json) } }
}

extension AnswerRequest {
  /// Every answer, batch after batch.
  func allAnswers() throws -> [RowAnswer<Answer>] {
    let stream = try answers()
    var all: [RowAnswer<Answer>] = []
    while let batch = try stream.nextBatch() { all += batch }
    return all
  }

  /// The lines that are written in `format`.
  func lines(as format: AnswerFormat, in context: WorkflowContext = WorkflowContext()) throws -> [String] {
    var bytes: [UInt8] = []
    try write(to: .stream { bytes += $0 }, as: format, in: context)
    return bytes.split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
  }
}
