/// A file of rows with their own columns, in the format that its name suggests.
struct RowFile {
  private static let formats: [String: DataFormat] = [
    "": .jsonLines, "jsonl": .jsonLines, "ndjson": .jsonLines, "json": .json, "csv": .csv, "tsv": .tsv,
  ]

  private let format: DataFormat

  /// - Parameters:
  ///   - path: The file's name. With none, or one without an ending, the format is JSON Lines.
  ///   - allowsLines: Whether the texts alone will do, a line each, in a file that ends in `.txt`.
  init(path: String?, allowsLines: Bool = false) throws {
    let ending = path.map { URL(filePath: $0).pathExtension.lowercased() } ?? ""
    guard let format = Self.formats[ending] ?? (allowsLines && ending == "txt" ? .lines : nil) else {
      throw GlossaError(
        "cannot write the rows as .\(ending)",
        remedy: "End the name in .csv or .tsv, which a spreadsheet opens, or in .jsonl or .json.", file: path,
        kind: .option)
    }
    self.format = format
  }

  /// Sends `rows`, each with the columns that `record` gives it. Returns warnings of what the format cannot hold.
  func write(
    _ rows: [DataRow], to sink: Destination.Sink, record: @escaping (Int) -> [JSONValue.Member]
  ) throws -> [DataWarning] {
    if format == .lines { return try DataWriter(format: .lines).write(rows, to: sink) }
    let table = format == .csv || format == .tsv ? CSVWriter(usesTabs: format == .tsv) : nil
    let columns = table == nil ? [] : rows.indices.lazy.flatMap(record).map(\.key).distinct
    var bytes = format == .json ? Array("[".utf8) : []
    // The columns of a table that had no header are known by their positions.
    if columns != columns.indices.map({ String($0 + 1) }) { table?.append(columns, to: &bytes) }
    for index in rows.indices {
      let object = JSONValue.object(record(index))
      if format == .json { bytes += (index == 0 ? "\n  " : ",\n  ").utf8 }
      if let table {
        table.append(columns.map { object[$0]?.cellText ?? "" }, to: &bytes)
      } else {
        object.write(to: &bytes)
      }
      if format == .jsonLines { bytes.append(UInt8(ascii: "\n")) }
      guard bytes.count >= 1 << 16 else { continue }
      try sink(bytes)
      bytes.removeAll(keepingCapacity: true)
    }
    try sink(bytes + (format == .json ? "\n]\n" : "").utf8)
    return []
  }
}

extension DataRow {
  /// The row's columns as its file has them or, in a format without columns, its id, its text and its labels.
  var record: [JSONValue.Member] {
    guard fields.isEmpty else { return fields }
    var members =
      (id.map { [JSONValue.Member("id", .string($0))] } ?? []) + [JSONValue.Member("text", .string(text))]
    if let label = labels.first {
      members.append(JSONValue.Member("label", labels.count > 1 ? JSONValue(labels) : .string(label)))
    }
    return members
  }
}
