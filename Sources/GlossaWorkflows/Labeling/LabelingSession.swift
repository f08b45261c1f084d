/// Hands out texts, stores the answers, and learns from them in the background. Any thread may call it.
///
/// ```swift
/// let session = try LabelingRequest(data: ["tickets.csv"], output: "labels.jsonl").open()
/// while let item = try session.next() {
///   try session.record(Annotation(labels: [ask(item.text)]), for: item.row)
/// }
/// ```
///
/// No call waits for the model. When one that stores something returns, that is on the disk.
public final class LabelingSession: Sendable {
  /// A text has been given another answer meanwhile, in another tab or process.
  public struct Conflict: Error {
    /// The answer that stands.
    public let existing: Annotation

    /// Its labels, for a message.
    package var wording: String { existing.names.isEmpty ? "no spans" : existing.names.listed() }
  }

  package let context: SharedContext

  /// The different texts of the data.
  private let rows: [LabeledText]
  private let state: Locked<SessionState>
  private let learner: BackgroundLearner
  private let kind: ExampleKind

  /// - Parameter texts: Those of `rows`, and then any others that have answers. They are those of `pool`.
  init(rows: [LabeledText], texts: [String], pool: TextPool, store: AnnotationStore, context: SharedContext) {
    self.rows = rows
    self.context = context
    kind = store.kind
    state = Locked(SessionState(texts: texts, queue: LabelingQueue(texts: rows.map(\.text)), store: store))
    learner = BackgroundLearner(state: state, pool: pool, context: context)
    learner.wake()
  }

  deinit { learner.cancel() }

  /// Where the session stands.
  public var progress: LabelingProgress { state.withLock { $0.progress(textCount: rows.count) } }

  /// The text to label, which stays the same until it is answered or skipped, or nil if none is left.
  ///
  /// - Parameter client: Names whoever asks. Different clients get different texts.
  public func next(for client: String = "") throws -> LabelingItem? {
    try change { state in
      guard let lease = state.queue.lease(for: client, isDone: state.isDone) else { return nil }
      return LabelingItem(
        row: lease.row, text: state.texts[lease.row],
        id: rows.indices.contains(lease.row) ? rows[lease.row].id : nil,
        isRandom: lease.isRandom, suggestion: state.suggestions[lease.row] ?? Suggestion())
    }
  }

  /// Stores an answer.
  ///
  /// - Throws: ``Conflict`` if the text has another answer and `replacing` is false.
  public func record(_ annotation: Annotation, for row: Int, replacing: Bool = false) throws {
    let text = try text(of: row)
    try annotation.check(on: text, kind: kind)
    let source = rows.indices.contains(row) ? rows[row] : LabeledText(text: text, labels: [])
    try change { try $0.store.record(annotation, for: source, replacing: replacing) }
  }

  /// Puts a text aside, in this session and in later ones.
  public func skip(_ row: Int) throws {
    let text = try text(of: row)
    try change { try $0.store.skip(text) }
  }

  /// Brings back every text that was skipped.
  public func restoreSkipped() throws { try change { try $0.store.restoreSkipped() } }

  /// Takes back an answer or a skip, and makes that text the client's next. Returns the answer.
  @discardableResult
  public func undo(_ row: Int, for client: String = "") throws -> Annotation? {
    let text = try text(of: row)
    return try change { state in
      let previous = try state.store.withdraw(text)
      try state.store.refresh()
      state.queue.reopen(row, for: client, isDone: state.isDone)
      return previous
    }
  }

  /// Adds a label that no text has yet.
  public func addLabel(_ name: String) throws { try change { try $0.store.add(labels: [name]) } }

  /// Removes a label, unless some answer has it.
  public func removeLabel(_ name: String) throws { try change { try $0.store.remove(label: name) } }

  /// Waits until the model has read every text and learned from every answer, as a simulated user may want to.
  package func waitForModel() { learner.wait() }

  /// Stops the model for good, and waits until it has. Answers can still be stored.
  public func stopLearning() {
    learner.cancel()
    learner.wait()
  }

  /// Reads an answer in the form of the file's lines.
  package func annotation(_ json: JSONValue, for row: Int) throws -> Annotation {
    try Annotation(json: json, text: text(of: row), kind: kind)
  }

  /// An answer's `labels` and `spans`.
  package func json(of annotation: Annotation, for row: Int) throws -> JSONValue {
    ["labels": JSONValue(annotation.labels), "spans": annotation.spansJSON(on: try text(of: row))]
  }

  private func text(of row: Int) throws -> String {
    let texts = state.withLock { $0.texts }
    guard texts.indices.contains(row) else { throw GlossaError.badRequest("there is no row \(row)") }
    return texts[row]
  }

  /// Runs `body` on what is on the disk now, and lets the model see what it did.
  private func change<Result>(_ body: (inout SessionState) throws -> Result) throws -> Result {
    defer { learner.wake() }
    return try state.withLock { state in
      try state.store.refresh()
      return try body(&state)
    }
  }
}
