/// The user's table, written back with answers as new columns.
struct AnswerTable {
  private var columns: [String]
  private let answerColumns: [String]
  private let hasErrors: Bool
  private let writer: CSVWriter
  private let output: AnswerBuffer
  private let context: WorkflowContext
  private var hasStarted = false
  private var lateColumns: Set<String> = []

  /// How many bytes one row's cells may take up by standing again beside each of its spans or tokens.
  /// With no limit, a text's answer would grow with the square of its length.
  private static let repetitionLimit = 256 << 20

  /// - Parameter hasErrors: Whether damaged rows may come, which get a column for their error.
  init(
    columns: [String], answerColumns: [String], hasErrors: Bool, writer: CSVWriter, output: AnswerBuffer,
    context: WorkflowContext
  ) {
    self.columns = columns
    self.answerColumns = answerColumns
    self.hasErrors = hasErrors
    self.writer = writer
    self.output = output
    self.context = context
  }

  /// Writes the header, unless it has been written. The first rows may add to the input's columns.
  mutating func start(with firstRows: [DataRow]) {
    guard !hasStarted else { return }
    hasStarted = true
    var known = Set(columns)
    for (name, _) in firstRows.lazy.flatMap(Self.cells) where known.insert(name).inserted {
      columns.append(name)
    }
    var header = columns
    for name in answerColumns + (hasErrors ? ["error"] : []) {
      header.append(sequence(first: name) { $0 + "_" }.first { !header.contains($0) } ?? name)
    }
    writer.append(header, to: &output.bytes)
  }

  /// Writes the row's cells beside each line of its answer, or beside blanks if it has none or is damaged.
  mutating func write<Answer>(_ answer: RowAnswer<Answer>) {
    var cells = ownCells(of: answer.row)
    let ending = hasErrors ? [answer.error ?? ""] : []
    let size = cells.reduce(1) { $0 + $1.utf8.count }
    var lineCount = 0
    func write(_ answers: [String]) {
      if lineCount == Self.repetitionLimit / size + 1 { cells = shortened(cells, of: answer.row) }
      writer.append(cells + answers + ending, to: &output.bytes)
      output.drainIfFull()
      lineCount += 1
    }
    if answer.error == nil { answer.encoding.forEachLine(answer.answer, write) }
    if lineCount == 0 { write(answerColumns.map { _ in "" }) }
  }

  private func shortened(_ cells: [String], of row: DataRow) -> [String] {
    context.warn(
      "long_row",
      "\(row.location): this row is too long to repeat on every line of its answer, so the later lines leave its long cells blank."
    )
    return cells.map { $0.utf8.count > 200 ? "" : $0 }
  }

  private mutating func ownCells(of row: DataRow) -> [String] {
    var given = Self.cells(of: row)[...]
    let cells = columns.map { name in
      if given.first?.name == name { return given.removeFirst().value }
      return given.firstIndex { $0.name == name }.map { given.remove(at: $0).value } ?? ""
    }
    for (name, value) in given where !value.isEmpty && lateColumns.insert(name).inserted {
      context.warn(
        "late_column",
        "\(row.location): \(name.quoted()) is not among the first rows' columns, so the table lacks it.")
    }
    return cells
  }

  private static func cells(of row: DataRow) -> [(name: String, value: String)] {
    guard row.fields.isEmpty, row.error == nil else { return row.columns }
    return (row.id.map { [("id", $0)] } ?? []) + [("text", row.text)]
      + (row.labels.isEmpty ? [] : [("label", row.labels.joined(separator: ", "))])
  }
}

extension CodePointOffsets {
  /// A piece of the text, its start and its end, as the cells of a table.
  mutating func cells(of piece: String, at place: Range<String.Index>) -> [String] {
    let offsets = range(place)
    return [piece, String(offsets.lowerBound), String(offsets.upperBound)]
  }
}
