/// Starts or resumes a session in which a person labels the texts that teach a model most.
public struct LabelingRequest: Sendable {
  /// The texts. Any labels that they have are passed over.
  public var input: TextInput
  /// The JSON Lines file that holds the answers. If it exists, the session goes on from them.
  public var output: String
  /// The labels to start with.
  public var labels: [String] = []
  /// Whether whole texts are labelled, or spans in them.
  public var kind = ExampleKind.labeledText
  /// The name or path of the pretrained encoder, if not the one that suits the texts' language.
  public var embedding: String?
  /// The texts' language as a BCP 47 tag, if it should not be detected.
  public var language: String?

  /// Creates a request.
  public init(input: TextInput, output: String) {
    self.input = input
    self.output = output
  }

  /// Reads the texts and the answers so far, and loads the encoder. The texts are embedded in the background.
  ///
  /// The session goes on giving notices to `context`, from any thread but one at a time.
  public func open(in context: WorkflowContext = WorkflowContext()) throws -> LabelingSession {
    try checkOutput()
    let rows = try distinctRows(in: context)
    let shared = SharedContext(context)
    let store = try AnnotationStore(path: output, kind: kind, labels: labels, in: shared)
    // Answers about other texts teach the model too.
    var known = Set(rows.map(\.text))
    let texts = rows.map(\.text) + store.entries.map(\.text).filter { known.insert($0).inserted }
    let pool = try TextPool(
      texts, embedding: embedding, language: language, markup: input.markup, in: context)
    if !store.entries.isEmpty {
      context.note("Going on from the \(store.entries.count.counted("answer")) in \(output).")
    }
    return LabelingSession(rows: rows, texts: texts, pool: pool, store: store, context: shared)
  }

  private func checkOutput() throws {
    let ending = URL(filePath: output).pathExtension.lowercased()
    let isFile = FileStamp(path: output) == nil || FileIdentity(path: output) != nil
    guard output != "-", isFile, ["jsonl", "ndjson", "json", ""].contains(ending) else {
      throw GlossaError.badRequest(
        "the answers are kept in a file of JSON Lines, which \(output) cannot be",
        remedy: "Give \(setting: "output", "labels.jsonl"). That can be converted to any other format.")
    }
    try OutputGuard(data: [input.path], reading: input.reading, resources: [embedding]).check([output])
  }

  /// The first row of each text that is not blank.
  private func distinctRows(in context: WorkflowContext) throws -> [LabeledText] {
    let source = try input.open(part: .training, in: context)
    var rows: [LabeledText] = []
    var seen: Set<String> = []
    var count = 0
    while let batch = try source.nextBatch() {
      count += batch.count
      for row in batch where !row.text.allSatisfy(\.isWhitespace) && seen.insert(row.text).inserted {
        rows.append(LabeledText(row))
      }
    }
    guard !rows.isEmpty else {
      throw GlossaError(
        "it has no texts to label", remedy: "Check the file, or give \(setting: "textColumns").",
        file: input.path)
    }
    if count > rows.count {
      context.note(
        "Of \(count.counted("row")), \((count - rows.count).grouped) are empty or repeat another, and are not shown."
      )
    }
    return rows
  }
}
