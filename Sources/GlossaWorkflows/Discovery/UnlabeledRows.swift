/// Every row of some data, whole in memory, whether or not it has a label or even a text.
struct UnlabeledRows {
  let rows: [DataRow]
  /// The names of the columns that the text was read from, where they have names.
  let textColumns: [String]

  /// Reads the data, and says what was found. Of data that comes split, the training part is read by default.
  init(_ paths: [String], reading: ReadingOptions, in context: WorkflowContext) throws {
    let stream = try RowStream(contentsOf: paths.map(URL.init(data:)), options: reading)
    var rows: [DataRow] = []
    while let batch = try stream.nextBatch() {
      rows += batch.filter { $0.error == nil }
      try context.reportReading(stream.fractionRead)
    }
    context.noteReading("\(stream.summary); \(rows.count.counted("text"))", warnings: stream.warnings)
    guard rows.contains(where: \.hasText) else {
      throw GlossaError(
        "there are no texts in it",
        remedy: "Check that it is the right file, or name a \(setting: "textColumns").",
        file: paths.listed(limit: 3))
    }
    self.rows = rows
    textColumns = stream.textColumns
  }

  /// Warns of the rows that have no text, if there are any, with what becomes of them.
  func warnOfBlanks(_ consequence: String, in context: WorkflowContext) {
    let blanks = rows.filter { !$0.hasText }
    guard !blanks.isEmpty else { return }
    context.warn(
      "missing_text", "\(blanks.count.counted("row")) with no text \(consequence)",
      places: blanks.prefix(3).map { "\($0.location)" })
  }
}

extension DataRow {
  var hasText: Bool { !text.isBlank }
}
