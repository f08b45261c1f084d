import GlossaTestSupport
import GlossaWorkflows
import Testing

/// A folder with texts on four themes and an encoder that tells them apart, in which sessions are opened.
final class LabelingDesk {
  let folder: TemporaryFolder
  let texts: [String]
  let warnings = Locked<[String]>([])

  init(texts: [String] = Themes.texts(count: 12)) throws {
    self.texts = texts
    folder = try TemporaryFolder()
    try folder.write("vectors.txt", Themes.vectorFile)
    let rows: [JSONValue] = texts.enumerated().map { ["id": .string("t\($0)"), "text": .string($1)] }
    try folder.write("pool.jsonl", rows.map { $0.text() + "\n" }.joined())
  }

  var output: String { folder["labels.jsonl"].path }

  func open(labels: [String] = [], kind: ExampleKind = .labeledText) throws -> LabelingSession {
    var request = LabelingRequest(data: [folder["pool.jsonl"].path], output: output)
    request.labels = labels
    request.kind = kind
    request.embedding = folder["vectors.txt"].path
    let context = WorkflowContext { [warnings] notice in
      if let kind = notice.warningKind { warnings.withLock { $0.append(kind) } }
    }
    return try request.open(in: context)
  }

  /// The answers, as training reads them.
  func examples() throws -> [LabeledText] {
    Array(try Corpus<LabeledText>(contentsOf: folder["labels.jsonl"]))
  }
}

extension LabelingSession {
  /// Gives the next text these labels.
  @discardableResult
  func answer(_ labels: String..., client: String = "") throws -> LabelingItem {
    let item = try #require(try next(for: client))
    try record(Annotation(labels: labels), for: item.row)
    return item
  }
}
