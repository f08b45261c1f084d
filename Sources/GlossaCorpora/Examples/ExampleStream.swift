import Glossa

/// The examples of a corpus, batch by batch, for data that need not be in memory all at once.
///
/// Rows that lack a text, a label or tags are left out, and counted in ``warnings``.
public final class ExampleStream<Example: CorpusExample> {
  let rows: RowStream
  private var checkedCount = 0
  private var exampleCount = 0

  /// Opens a file, a folder or an archive, and detects its format.
  public convenience init(contentsOf url: URL, options: ReadingOptions = ReadingOptions()) throws {
    try self.init(contentsOf: [url], options: options)
  }

  /// Opens several inputs, to be read one after another.
  public convenience init(contentsOf urls: [URL], options: ReadingOptions = ReadingOptions()) throws {
    try self.init(urls.map(Input.init), options: options)
  }

  convenience init(_ inputs: [Input], options: ReadingOptions) throws {
    self.init(try RowStream(inputs, options: options, purpose: .examples(Example.kind)))
  }

  init(_ rows: RowStream) { self.rows = rows }

  /// What was detected, in one line.
  public var summary: String { rows.summary }

  /// The warnings so far. They are complete once ``nextBatch()`` has returned `nil`.
  public var warnings: [DataWarning] { rows.warnings }

  /// The next examples, of which there is at least one, or `nil` at the end.
  ///
  /// - Throws: A `GlossaError` for a damaged row, for data of the other kind, and if there is no example at all.
  public func nextBatch() throws -> Corpus<Example>? {
    while var batch = try rows.nextBatch() {
      try checkKind()

      if Example.kind == .taggedSentence { batch = rows.taggingSpans(in: batch) }
      var corpus = Corpus<Example>([])
      for index in batch.indices where isExample(batch[index]) {
        corpus.append(Example(batch[index]), at: batch[index].location)
      }
      exampleCount += corpus.count
      if !corpus.isEmpty { return corpus }
    }
    guard exampleCount > 0 else { throw emptiness }
    return nil
  }

  private func isExample(_ row: DataRow) -> Bool {
    guard !row.isDamaged else { return false }
    let lack: Concern? =
      switch Example.kind {
      case .labeledText: row.text.isBlank ? .missingText : row.labels.isEmpty ? .missingLabel : nil
      case .taggedSentence:
        row.tokens?.isEmpty ?? row.text.isBlank ? .missingText : row.tags == nil ? .missingTags : nil
      }
    if let lack {
      rows.log.count(lack, at: row.location, row.text.isBlank ? nil : row.text.quoted(limit: 40))
    }
    return lack == nil
  }

  /// Throws if the file that is being read cannot hold this kind of example.
  private func checkKind() throws {
    guard checkedCount < rows.detections.count, let (file, found) = rows.detections.last else { return }
    checkedCount = rows.detections.count
    guard Example.kind == .labeledText ? !found.hasLabels : !found.hasTags else { return }
    // With no sound row to judge by, the damage says more.
    if found.columns.isEmpty { return }
    throw found.lack(of: Example.kind).located(file: file)
  }

  private var emptiness: GlossaError {
    let reasons = warnings.filter { $0.kind != "other_column" }.prefix(3).map {
      $0.message + ($0.occurrences.first.map { ", as at \($0)" } ?? "")
    }
    let unselected =
      rows.unselectedCount > 0
      ? ["\(rows.unselectedCount.counted("row")) with labels that were not selected"] : []
    let why = (unselected + reasons).joined(separator: "; ")
    return GlossaError(
      "there are no examples in it" + (why.isEmpty ? "" : ": " + why),
      remedy: why.isEmpty
        ? "Check that it is the right file, and that it was saved whole."
        : "Check the columns and labels that are read.",
      file: rows.name)
  }
}

extension Detection {
  /// The error for data that holds no examples of `kind`.
  fileprivate func lack(of kind: ExampleKind) -> GlossaError {
    let choices = columns.map { Column(name: $0).title }.listed(conjunction: "or", limit: 30)
    switch kind {
    case .labeledText where hasTags:
      return GlossaError(
        "this holds tagged sentences, but a classifier needs labelled texts",
        remedy: "Use `glossa train tagger`, or a tagger's model"
          + (columns.count > 2 ? ", or name a --label-column." : "."))
    case .labeledText where columns.count > 1 && format != .folders:
      return GlossaError("no column holds labels", remedy: "Give --label-column one of \(choices).")
    case .labeledText:
      return GlossaError(
        "read as \(summary), it has no labels",
        remedy:
          "Give a table with a label column, or a folder for each label; --format and --delimiter overrule the guess."
      )
    case .taggedSentence where hasLabels:
      return GlossaError(
        "this holds labelled texts, but a tagger needs tags or spans",
        remedy:
          "Use `glossa train classifier`, or a classifier's model, or mark spans as in [iPhone](Product).")
    case .taggedSentence:
      return GlossaError(
        "read as \(summary), it has no tags or spans",
        remedy: "Mark spans as in [iPhone](Product)"
          + (columns.count > 1 ? ", or give --token-column and --tag-column one of \(choices)." : "."))
    }
  }
}

extension Concern {
  static let missingText = Concern("missing_text", "row", "with no text left out")
  static let missingLabel = Concern("missing_label", "row", "with no label left out")
  static let missingTags = Concern("missing_tags", "row", "with no tags left out")
}
