import Glossa

/// A file of texts beside files of their labels, line for line, such as `train_text.txt` and `train_labels.txt`.
struct AlignedFiles {
  let texts: DataFile
  /// Each file of labels, with the name that it has as a column.
  let labels: [(name: String, file: DataFile)]

  /// Whether the lines are short and recur, as no texts do.
  static func holdsLabels(_ lines: [String]) -> Bool {
    lines.count > 1 && lines.share { $0.utf8.count <= 60 } > 0.95 && 2 * Set(lines).count <= lines.count
  }

  func reader(context: ReadingContext) throws -> any RowReader {
    var rows = try Self.lines(of: texts, context: context).enumerated().map { index, text in
      var row = DataRow(text: "", location: RowLocation(file: texts.path, line: index + 1))
      row.fields = [.init("text", .string(text))]
      return row
    }
    for (name, file) in labels {
      let lines = try Self.lines(of: file, context: context)
      guard lines.count == rows.count else {
        throw GlossaError(
          "this has \(lines.count.counted("line")) of labels, but \(texts.name) has \(rows.count.counted("text"))",
          remedy: "Give each text one line in each file.", file: file.path)
      }
      for index in rows.indices { rows[index].fields.append(.init(name, .string(lines[index]))) }
    }
    var columns = try ColumnReader(firstRows: rows, file: texts.path, isTable: true, context: context)
    columns.fill(firstRows: &rows)
    let details = ["line for line with \(labels.map(\.file.name).listed())"]
    return LoadedReader(rows, detection: columns.mapping.detection(format: .lines, details: details))
  }

  /// The file's lines, without the empty ones at its end.
  private static func lines(of file: DataFile, context: ReadingContext) throws -> [String] {
    let source = try TextSource(file, context: context)
    var lines: [String] = []
    while let batch = try source.nextLines() { lines += batch.map { source.buffer[$0.range].text } }
    while lines.last?.isBlank == true { lines.removeLast() }
    return lines
  }
}

extension TextSource {
  /// Opens a file that may be gzipped.
  convenience init(_ file: DataFile, context: ReadingContext) throws {
    try self.init(file.openExpanded(budget: context.budget).source, name: file.path, context: context)
  }
}
