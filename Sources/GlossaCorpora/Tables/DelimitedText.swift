import Glossa

/// The rows of a CSV or TSV file.
final class DelimitedText: TableSource {
  private let source: TextSource
  private var dialect: TableDialect
  /// Whether no cell has had a quote yet, so that the way of quoting is still a guess.
  private var isQuotingOpen: Bool

  init(_ source: TextSource, options: ReadingOptions) throws {
    self.source = source
    dialect = try TableDialect(detectingIn: source, options: options)
    isQuotingOpen = options.quoting == nil && dialect.quote == .doubleQuote
  }

  var format: NamedFormat { dialect.delimiter == .tab ? .tsv : .csv }
  var details: [String] { dialect.details + (source.encodingTitle.map { [$0] } ?? []) }
  var delimiter: String { [dialect.delimiter].text }
  var isPadded: Bool { dialect.isPadded }

  func nextRows() throws -> [TableRow]? {
    while true {
      var scanner = TableScanner(source, dialect: dialect)
      if isQuotingOpen, scanner.malformedCount > 0 || scanner.cells.contains(where: { $0.isQuoted }) {
        isQuotingOpen = false
        dialect.detectQuoting(in: source, usual: scanner)
        scanner = TableScanner(source, dialect: dialect)
      }
      guard scanner.rows.isEmpty else {
        source.advance(to: scanner.position, line: scanner.line)
        return source.buffer.withUnsafeBufferPointer { bytes in
          scanner.rows.mapInParallel { row in
            TableRow(
              cells: scanner.texts(of: row, in: bytes), line: row.line, flaw: row.flaw,
              spansLines: row.lineCount > 1, isQuoted: scanner.cells[row.cells].first?.isQuoted == true)
          }
        }
      }
      guard !source.isComplete else { return nil }
      try source.extendForRow(remedy: "Check that a quote on this line is closed.")
    }
  }
}
