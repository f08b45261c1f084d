import Glossa

/// Reads a table: finds its header and its columns in the first rows, then turns each row into a `DataRow`.
final class TableReader: RowReader {
  let detection: Detection
  private let source: any TableSource
  private let file: String
  private let names: [String]
  private let headerCells: [String]
  private let mapping: ColumnMapping
  private let repair: SpillRepair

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
    if rows.first.map(Self.isRule) == true { rows.removeFirst() }

    let sound = rows.filter { !$0.isBlank && $0.flaw == nil }.map {
      $0.width > header.names.count ? mend($0) : $0
    }
    let regular = sound.filter { $0.width <= header.names.count }
    let sample = (regular.isEmpty ? sound : regular).sample().map { cells in
      var row = DataRow(text: "")
      row.fields = Self.fields(of: cells, names: header.names, isPadded: source.isPadded)
      return row
    }
    mapping = try ColumnChooser.mapping(for: sample, in: file, isTable: true, context: context)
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
    (self.source, self.file, firstRows) = (source, file, rows)
    (names, headerCells) = (header.names, header.row?.cells ?? [])
  }

  func nextBatch() throws -> [DataRow]? {
    guard var rows = try firstRows.take() ?? source.nextRows() else { return assembler.take()?.finish() }
    if assembler == nil { rows.removeAll(where: \.isBlank) }
    guard assembler != nil else {
      var batch = rows.mapInParallel(row)
      if rows.last.map(Self.isTotal) == true { batch[batch.count - 1].omission = .totalRow }
      return batch
    }
    let tokens = rows.mapInParallel { $0.isBlank || $0.cells == headerCells ? nil : row(from: $0) }
    return assembler?.add(tokens)
  }

  /// Whether the row is the `|---|---|` under a Markdown table's header.
  private static func isRule(_ row: TableRow) -> Bool {
    row.filledCount > 1
      && row.cells.allSatisfy { $0.isBlank || $0.contains("--") && $0.allSatisfy("-: ".contains) }
  }

  /// Whether the row is the sums under a spreadsheet's table.
  private static func isTotal(_ row: TableRow) -> Bool {
    let cells = row.cells.map(\.trimmed).filter { !$0.isEmpty }
    return cells.count > 1
      && ["total", "total:", "totals", "grand total", "sum"].contains(cells[0].lowercased())
      && cells.dropFirst().allSatisfy(\.isNumeral)
  }

  private static func fields(of row: TableRow, names: [String], isPadded: Bool) -> [JSONValue.Member] {
    names.indices.map {
      .init(names[$0], .string(FormulaGuard.unguarded(isPadded ? row[$0].trimmed : row[$0])))
    }
  }

  private func row(from cells: TableRow) -> DataRow {
    var row = DataRow(text: "", location: RowLocation(file: file, line: cells.line))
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
    case nil:
      repair.repair(&cells, noting: &row)
    }
    if cells.cells == headerCells { row.omission = .repeatedHeader }
    row.fields = Self.fields(of: cells, names: names, isPadded: source.isPadded)
    mapping.fill(&row)
    return row
  }
}

extension Concern {
  static let totalRow = Concern("total_row", "row", "of totals left out")
  static let repeatedHeader = Concern("repeated_header", "repeat", "of the header left out")
}
