import Glossa

extension TextFormat {
  /// A table whose cells are parted by several marks in a row, such as `:::` or `_!_`, and are never quoted.
  static let markedTable = TextFormat(.csv, isNamable: false) { sample in
    sample.context.purpose != .examples(.taggedSentence) && MarkedTable.delimiter(in: sample) != nil
  } reader: { source, context in
    let delimiter = MarkedTable.delimiter(in: TextSample(source, context: context)) ?? "::"
    return try TableReader(MarkedTable(source, delimiter: delimiter), file: source.name, context: context)
  }
}

/// The rows of a table with a delimiter of several characters, which is chosen because no text holds it.
final class MarkedTable: TableSource {
  private let source: TextSource
  let delimiter: String
  let format = NamedFormat.csv
  let isPadded = true

  init(_ source: TextSource, delimiter: String) {
    self.source = source
    self.delimiter = delimiter
  }

  var details: [String] { ["parted by \(delimiter)"] + (source.encodingTitle.map { [$0] } ?? []) }

  /// The longest run of marks that parts nearly every line into the same number of cells, if one does.
  static func delimiter(in sample: TextSample) -> String? {
    let lines = sample.lines.map { Array($0.utf8) }
    guard lines.count >= 5 else { return nil }
    let runs = lines[0].split { !"!#$%&*+:=>@^_~".utf8.contains($0) }.filter { (2...9).contains($0.count) }
    // The end of a sentence may stand right before the delimiter.
    let candidates = runs.prefix(10).flatMap { [Array($0), Array($0.drop { $0 == UInt8(ascii: "!") })] }
      .filter { $0.count > 1 }
    let delimiter = candidates.first { mark in
      // Markdown and code put these inside their words.
      if mark.allSatisfy("_*".utf8.contains) { return false }
      let rows = lines.map { $0.split(separator: mark, omittingEmptySubsequences: false) }
      return rows.share { $0.count == rows[0].count && !$0[0].isEmpty } >= 0.95
    }
    // A plain table may have the run in one of its columns, as in the labels `Billing::Refund`.
    guard let delimiter else { return nil }
    let evidence = DelimiterEvidence.best(in: sample.source, options: sample.context.options)
    let isPlain =
      evidence.headerNameCount > 0
      || evidence.regularShare >= 0.95
        && (evidence.delimiter == .tab || evidence.recurrence >= 0.5 || sample.promisesTable)
    return isPlain ? nil : delimiter.text
  }

  func nextRows() throws -> [TableRow]? {
    let mark = Array(delimiter.utf8)
    return try source.nextLines()?.mapInParallel { line in
      let cells = source.buffer[line.range].split(
        separator: mark, maxSplits: Limits.columnCount, omittingEmptySubsequences: false)
      return TableRow(
        cells: cells.map(\.text), line: line.number,
        flaw: cells.count > Limits.columnCount ? .tooManyCells : nil)
    }
  }
}
