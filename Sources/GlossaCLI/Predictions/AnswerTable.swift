import Glossa
import GlossaCorpora

/// The user's table, written back with answers as new columns.
struct AnswerTable {
  private var columns: [String]
  private let writer: CSVWriter
  private let hasErrors: Bool
  private var hasStarted = false
  private var lateColumns: Set<String> = []

  /// - Parameter hasErrors: whether damaged rows may come, which get a column for their error.
  init(columns: [String], form: AnswerForm, hasErrors: Bool) {
    self.columns = columns
    self.hasErrors = hasErrors
    writer = CSVWriter(usesTabs: form == .tsv)
  }

  /// Writes the header, unless it has been written. The first rows may add to the input's columns.
  mutating func start(answerColumns: [String], firstRows: [DataRow], console: Console) {
    guard !hasStarted else { return }
    hasStarted = true
    for (name, _) in firstRows.lazy.flatMap(Self.cells) where !columns.contains(name) { columns.append(name) }
    var header = columns
    for name in answerColumns + (hasErrors ? ["error"] : []) {
      header.append(sequence(first: name) { $0 + "_" }.first { !header.contains($0) } ?? name)
    }
    console.write(writer.line(header).utf8)
  }

  /// Writes `row`'s cells and then `answers`, which a damaged row has blank.
  mutating func write(_ row: DataRow, answers: [String], console: Console) {
    var given = Self.cells(of: row)
    let cells = columns.map { name in
      given.firstIndex { $0.name == name }.map { given.remove(at: $0).value } ?? ""
    }
    for (name, value) in given where !value.isEmpty && lateColumns.insert(name).inserted {
      console.warn(
        "\(row.location): \(name.quoted()) is not among the first rows' columns, so the table lacks it.")
    }
    let blanked = row.error == nil ? answers : answers.map { _ in "" }
    var line: [UInt8] = []
    writer.append(cells + blanked + (hasErrors ? [row.error?.message.withFlags ?? ""] : []), to: &line)
    console.write(line)
  }

  private static func cells(of row: DataRow) -> [(name: String, value: String)] {
    guard row.fields.isEmpty, row.error == nil else { return row.columns }
    return (row.id.map { [("id", $0)] } ?? []) + [("text", row.text)]
      + (row.labels.isEmpty ? [] : [("label", row.labels.joined(separator: ", "))])
  }
}
