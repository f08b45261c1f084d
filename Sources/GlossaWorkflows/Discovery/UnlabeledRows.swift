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
      // A blank line, or a spreadsheet's empty row, is no row at all.
      let isJSON = stream.format == .json || stream.format == .jsonLines
      rows += batch.filter {
        $0.error == nil && ($0.hasText || isJSON || $0.columns.contains { !$0.value.isBlank })
      }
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

  /// Throws if an output has these texts with values that someone added, as a labelled round has.
  ///
  /// - Parameters:
  ///   - path: The output.
  ///   - others: Rows that are read from elsewhere, and whose values are therefore safe.
  ///   - column: A column that the output is given anew.
  ///   - remedy: What the error advises.
  func checkNoAnswerIsLost(
    at path: String?, keptIn others: [DataRow] = [], ignoring column: String? = nil, remedy: Message
  ) throws {
    var options = ReadingOptions()
    options.preferredTextColumns = textColumns
    options.skipsBadRows = true
    guard let path, FileIdentity(path: path) != nil,
      let old = try? RowStream(contentsOf: URL(filePath: path), options: options)
    else { return }
    var kept: [String: Set<String>] = [:]
    for row in rows + others {
      kept[row.text.trimmed, default: [""]].formUnion(row.labels + row.values() + row.columns.map(\.value))
    }
    var lostCount = 0
    while let batch = try? old.nextBatch() {
      lostCount += batch.count { kept[$0.text.trimmed]?.isSuperset(of: $0.values(besides: column)) == false }
    }
    guard lostCount > 0 else { return }
    throw GlossaError.badRequest(
      "\(path) has labels or notes for \(lostCount.counted("row")), which would be lost", remedy: remedy)
  }

  /// The rows of a spreadsheet that is being filled in. A column that is only guessed to hold labels does not count.
  func ownExamples(labelColumn: String?, in context: WorkflowContext) -> [DataRow] {
    let rows = rows.filter(\.hasText)
    let columns = labelColumn.map { [$0] } ?? ["label", "labels"]
    let examples = rows.filter { row in
      !row.labels.isEmpty
        && (labelColumn.flatMap { Int($0) } != nil || columns.contains { row[column: $0] != nil })
    }
    guard examples.count == rows.count else { return examples }
    context.warn("all_labeled", "every row of the data has a label already, so those labels are ignored")
    return []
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

  /// The cells of the row, with a list's items apart.
  fileprivate func values(besides column: String? = nil) -> [String] {
    record.filter { $0.key != column }.flatMap { $0.value.array ?? [$0.value] }.map(\.cellText.trimmed)
  }
}
