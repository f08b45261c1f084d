import Glossa

/// Reads one JSON value a line.
enum JSONLines {
  /// Whether the text is lines of JSON rather than one document. The first line may be the damaged one.
  static func matches(_ source: TextSource) -> Bool {
    let lines = source.peekLines(limit: 50).lines.filter { !source.isBlank($0) }.prefix(3).map {
      source.buffer[$0.range]
    }
    func isRow(_ line: ArraySlice<UInt8>) -> Bool {
      (try? JSONValue(parsing: line)).map { $0.members != nil || $0.array != nil } ?? false
    }
    guard lines.count > 1 else { return false }
    return isRow(lines[0])
      || lines[0].first == UInt8(ascii: "{") && lines[0].count > 2 && lines.dropFirst().allSatisfy(isRow)
  }

  static func reader(for source: TextSource, context: ReadingContext) throws -> any RowReader {
    let first = source.peekLines(limit: 1).lines.first.flatMap {
      try? JSONValue(parsing: source.buffer[$0.range])
    }
    let details = first.flatMap(DataRow.tool).map { [$0] } ?? []
    return try RecordLinesReader(source, format: .jsonLines, details: details, context: context, parse: parse)
  }

  private static func parse(_ line: Bytes, into row: inout DataRow) {
    var scanner = JSONScanner(line)
    // Files that were joined with `cat` keep their byte-order marks.
    if line.count > 3, line[0] == 0xEF, line[1] == 0xBB, line[2] == 0xBF { scanner.position = 3 }
    do {
      let value = try scanner.readValue()
      try scanner.expectEnd()
      row.take(value)
    } catch {
      let error = scanner.explaining(error)
      let isCut = scanner.position >= line.count
      row.markDamaged(
        error.problem,
        remedy: isCut ? "Write one whole JSON object on each line." : error.advice ?? "")
    }
  }
}
