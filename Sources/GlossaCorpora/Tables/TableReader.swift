import Glossa

/// Reads a table: finds its header and its columns in the first rows, then turns each row into a `DataRow`.
final class TableReader: RowReader {
  private(set) var detection: Detection
  private let source: any TableSource
  private let file: String
  private let names: [String]
  private var headers: LaterHeaders
  private var columns: ColumnReader
  private let repair: SpillRepair
  /// Whether rows of empty cells count, so that each gets its answer.
  private let keepsEmptyRows: Bool
  /// The empty rows at the end of what has been read. Those that end a sheet are only its margin.
  private var emptyRows: [TableRow] = []

  private var firstRows: [TableRow]?
  private var assembler: SentenceAssembler?

  init(_ source: any TableSource, file: String, parts: [ReadingOptions.Part] = [], context: ReadingContext)
    throws
  {
    var rows: [TableRow] = []
    while rows.count < 50, let more = try source.nextRows() {
      rows += rows.isEmpty ? Array(more.drop(while: \.isBlank)) : more
    }
    let mayBeTyped = !source.isPadded && [",", ";"].contains(source.delimiter) && source.format != .xlsx
    func mend(_ row: TableRow) -> TableRow { mayBeTyped ? row.joiningTypedDelimiters(source.delimiter) : row }
    let header = TableHeader(detectingIn: rows, options: context.options, mend: mend)
    rows.removeFirst(header.rowCount)
    if header.row != nil { rows.removeFirst(TableHeader.continuationCount(in: rows)) }

    headers = LaterHeaders(header.row, file: file)
    try headers.arrange(&rows)

    let sound = rows.filter { !$0.isBlank && $0.flaw == nil && !$0.isHeader && !Self.isTotal($0) }.map {
      $0.width > header.names.count ? mend($0) : $0
    }
    let regular = sound.filter { $0.width <= header.names.count }
    let sample = (regular.isEmpty ? sound : regular).sample().map { cells in
      var row = DataRow(text: "")
      row.fields = Self.fields(of: cells, names: header.names[...], isPadded: source.isPadded)
      return row
    }
    columns = try ColumnReader(firstRows: sample, file: file, isTable: true, context: context)
    let mapping = columns.mapping
    repair = SpillRepair(header: header, mapping: mapping, delimiter: source.delimiter, regularRows: regular)
    let layout = [
      header.row == nil ? "no header" : nil,
      header.titleCount > 0 ? header.titleCount.counted("title row") + " skipped" : nil,
    ]
    detection = mapping.detection(
      format: source.format, details: source.details + layout.compactMap { $0 }, parts: parts)
    if header.isDoubtful {
      context.log.add(
        "doubtful_header",
        "\(file): took the first row, \(header.names.map { $0.quoted() }.listed()), for column names; if it is data, pass \(setting: "hasHeader", "false")"
      )
    }
    assembler =
      mapping.isTokenPerRow ? SentenceAssembler(sentenceColumn: mapping.sentence, log: context.log) : nil
    self.source = source
    self.file = file
    firstRows = rows
    names = header.names
    keepsEmptyRows = context.purpose == .prediction
  }

  func nextBatch() throws -> [DataRow]? {
    guard let rows = try nextRows() else { return assembler.take()?.finish() }
    guard assembler == nil else {
      let mapping = columns.mapping
      let tokens = rows.mapInParallel { cells -> DataRow? in
        guard !cells.isBlank, !cells.isHeader else { return nil }
        var token = DataRow(text: "", location: RowLocation(file: file))
        parse(cells, into: &token)
        mapping.fill(&token)
        return token
      }
      return assembler?.add(tokens)
    }
    let records = withoutMargins(rows)
    let totalLine = records.last.flatMap { Self.isTotal($0) ? $0.line : nil }
    let revision = columns.revision
    let batch = try columns.rows(from: records) { cells, row in
      parse(cells, into: &row)
      if cells.line == totalLine { row.omission = .totalRow }
    }

    if columns.revision != revision {
      detection = columns.mapping.detection(
        format: source.format, details: detection.details, parts: detection.parts)
    }
    return batch
  }

  private func nextRows() throws -> [TableRow]? {
    if let rows = firstRows.take() { return rows }
    guard var rows = try source.nextRows() else { return nil }
    try headers.arrange(&rows)
    return rows
  }

  /// The rows without empty lines and, unless they are to be answered, without rows of empty cells.
  private func withoutMargins(_ rows: [TableRow]) -> [TableRow] {
    var rows = rows
    guard keepsEmptyRows else {
      rows.removeAll(where: \.isBlank)
      return rows
    }
    rows.removeAll { $0.cells.count < 2 && $0.isBlank && !$0.isQuoted }
    guard let last = rows.lastIndex(where: { !$0.isBlank || $0.isQuoted }) else {
      emptyRows += rows
      return []
    }
    defer { emptyRows = Array(rows[(last + 1)...]) }
    return emptyRows + rows[...last]
  }

  /// Whether the row is the sums under a spreadsheet's table.
  private static func isTotal(_ row: TableRow) -> Bool {
    guard let first = row.cells.first(where: { !$0.isBlank }), first.utf8.count < 20 else { return false }
    let cells = row.cells.map(\.trimmed).filter { !$0.isEmpty }
    return cells.count > 1
      && ["total", "total:", "totals", "grand total", "sum"].contains(cells[0].lowercased())
      && cells.dropFirst().allSatisfy(\.isNumeral)
  }

  private static func fields(of row: TableRow, names: ArraySlice<String>, isPadded: Bool) -> [JSONValue
    .Member]
  {
    names.indices.map {
      .init(names[$0], .string(FormulaGuard.unguarded(isPadded ? row[$0].trimmed : row[$0])))
    }
  }

  private func parse(_ cells: TableRow, into row: inout DataRow) {
    row.location.line = cells.line
    var cells = cells
    switch cells.flaw {
    case .unclosedQuote:
      row.markDamaged(
        "a cell opens a quote that is never closed",
        remedy: "Close it, or pass \(setting: "quoting", "none").")
    case .tooManyCells:
      row.markDamaged(
        "this row has more than the limit of \(Limits.columnCount.grouped) cells",
        remedy: "Check \(setting: "delimiter").")
    case .tooLong:
      row.markDamaged(Limits.longRowProblem, remedy: "Shorten it.")
    case .unplacedCells:
      row.markDamaged(
        "this row has more cells than the header above it", remedy: "Put double quotes around its text.")
    case nil:
      repair.repair(&cells, noting: &row)
    }
    if cells.isHeader { row.omission = .repeatedHeader }
    // Filling out short rows under a very wide header would take memory out of step with the file.
    let width = keepsEmptyRows ? names.count : max(cells.cells.count, 256)
    row.fields = Self.fields(of: cells, names: names.prefix(width), isPadded: source.isPadded)
  }
}

extension Concern {
  static let totalRow = Concern("total_row", "row", "of totals left out")
  static let repeatedHeader = Concern("repeated_header", "repeat", "of the header left out")
}
