/// Starts or resumes a session in which a person labels the texts that teach a model most.
public struct LabelingRequest: Sendable {
  /// Files, folders or archives of texts, where `-` is standard input.
  public var data: [String]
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
  /// What to assume about ``data``, where the readers should not guess.
  public var reading = ReadingOptions()
  /// Whether the encoder reads HTML as markup or text, if that should not be detected.
  public var markup: Markup?

  /// Creates a request.
  public init(data: [String], output: String) {
    self.data = data
    self.output = output
  }

  /// Reads the texts and the answers so far, and loads the encoder. The texts are embedded in the background.
  ///
  /// The session goes on giving notices to `context`, from any thread but one at a time.
  public func open(in context: WorkflowContext = WorkflowContext()) throws -> LabelingSession {
    try checkOutput()
    let input = try UnlabeledRows(data, reading: reading, in: context)
    input.warnOfBlanks("left out", in: context)
    let rows = Self.distinct(input.rows.filter(\.hasText))
    let repeatCount = input.rows.count(where: \.hasText) - rows.count
    if repeatCount > 0 {
      context.note("Each text is shown once, which leaves out \(repeatCount.counted("repeat")).")
    }

    let shared = SharedContext(context)
    var store = try AnnotationStore(path: output, kind: kind, labels: labels, in: shared)
    if !store.entries.isEmpty {
      context.note("Going on from the \(store.entries.count.counted("answer")) in \(output).")
    } else if kind == .labeledText {
      let examples = Self.distinct(input.ownExamples(labelColumn: reading.labelColumn, in: context))
      try store.start(with: examples)
      if !examples.isEmpty {
        context.note("\(output) starts with the data's own \(examples.count.counted("labelled text")).")
      }
    }
    // Answers about other texts teach the model too.
    let texts = (rows.map(\.text) + store.entries.map(\.text)).distinct
    let pool = try TextPool(texts, embedding: embedding, language: language, markup: markup, in: context)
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
    try OutputGuard(data: data, reading: reading, resources: [embedding]).check([output])
  }

  /// The first row of each text.
  private static func distinct(_ rows: [DataRow]) -> [LabeledText] {
    var seen: Set<String> = []
    return rows.filter { seen.insert($0.text).inserted }.map { LabeledText($0) }
  }
}
