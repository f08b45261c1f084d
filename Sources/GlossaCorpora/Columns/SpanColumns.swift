import Glossa

/// The columns of a table that has one span in each row, and repeats a text for each of its spans.
struct SpanColumns {
  let start: Column
  /// The end or the length.
  let end: Column
  let label: Column
  /// The span's own words, if they are given.
  let mention: Column?
  let presumed: OffsetReading

  var all: [Column] { [start, end, label, mention].compactMap { $0 } }

  /// Gives the row its span. One whose cells are all empty is a text with no spans.
  func fill(_ row: inout DataRow) {
    func cell(_ column: Column?) -> String { column?.value(in: row.fields)?.cellText.trimmed ?? "" }
    let bounds = [start, end].map(cell)
    let name = cell(label)
    let words = cell(mention)
    row.offsetSpans = []
    if bounds.contains("") || name.isEmpty {
      if !(bounds + [name]).allSatisfy(\.isEmpty) { row.note(.incompleteSpan, row.text.quoted()) }
    } else if let first = JSONValue.string(bounds[0]).offset, let second = JSONValue.string(bounds[1]).offset
    {
      row.offsetSpans = [
        OffsetSpan(
          start: first, end: second, label: name, text: words.isEmpty ? nil : words, presumed: presumed)
      ]
    } else {
      row.markDamaged(
        "\(start.title) and \(end.title) hold \(bounds.map { $0.quoted() }.listed())",
        remedy: "Give a span's offsets as whole numbers.")
    }
  }
}

extension RowReader {
  /// A reader with one row for each text, which has the spans of all the rows with that text, wherever they stand.
  func joiningSpansByText() throws -> any RowReader {
    var rows: [DataRow] = []
    var positions: [[UInt8]: Int] = [:]
    var seen: Set<JoinedSpan> = []
    while let batch = try nextBatch() {
      try Task.checkCancellation()
      for var row in batch {
        guard !row.isDamaged, row.omission == nil, !row.text.isBlank else {
          rows.append(row)
          continue
        }
        let position = positions[Array(row.text.utf8)] ?? rows.count
        let spans = (row.offsetSpans ?? []).filter {
          seen.insert(JoinedSpan(row: position, start: $0.start, end: $0.end, label: $0.label)).inserted
        }
        if position == rows.count {
          positions[Array(row.text.utf8)] = position
          row.offsetSpans = spans
          rows.append(row)
        } else {
          rows[position].offsetSpans?.append(contentsOf: spans)
          rows[position].labels += row.labels
          rows[position].notes += row.notes
        }
      }
    }
    for index in rows.indices { rows[index].labels = rows[index].labels.distinct }
    return LoadedReader(rows, detection: detection)
  }
}

/// What tells a span from another, since a text that stands twice in the data lists its spans twice.
private struct JoinedSpan: Hashable {
  let row: Int
  let start: Int
  let end: Int
  let label: String
}
