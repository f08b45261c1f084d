import Glossa

/// A whole JSON file, which remembers the lines that its lists' elements start on.
struct JSONDocument {
  let file: String
  /// The file's value. Several values in a row, as `jq` prints them, read as an array.
  private(set) var root = JSONValue.null
  /// The lines of the elements of each array that keys alone lead to, and of those in an assistant's intents.
  private var lines: [[String]: [Int]] = [:]

  /// Where each record came from, if the document is a list of records that were gathered elsewhere.
  private var origins: [RowLocation]?

  init(_ source: TextSource) throws {
    file = source.name
    try source.extendToEnd()
    try source.unread.withUnsafeBufferPointer { bytes in
      var scanner = JSONScanner(bytes, file: file, firstLine: source.line)
      do { try readAll(&scanner) } catch { throw scanner.explaining(error) }
    }
  }

  /// A document that was made from another form, and so has no lines.
  init(_ root: JSONValue, file: String) {
    self.root = root
    self.file = file
  }

  /// A list of records that were gathered from other documents.
  init(records: [(record: JSONValue, location: RowLocation)], file: String) {
    self.init(.array(records.map(\.record)), file: file)
    origins = records.map(\.location)
  }

  init(_ file: DataFile, context: ReadingContext) throws {
    try self.init(
      TextSource(file.open(), name: file.path, context: context))
  }

  /// Where the element at `index` stands in the array that `path` leads to.
  func location(ofElement index: Int, at path: [String]) -> RowLocation {
    origins?[index]
      ?? RowLocation(
        file: file, line: lines[path].flatMap { index < $0.count ? $0[index] : nil }, record: index + 1)
  }

  private mutating func readAll(_ scanner: inout JSONScanner) throws {
    root = try read(&scanner, path: [])
    var (values, starts) = ([root], [1])
    while !scanner.isAtEnd() {
      if scanner.bytes[scanner.position] != UInt8(ascii: "{") { try scanner.expectEnd() }
      starts.append(scanner.line)
      values.append(try scanner.readValue())
    }
    if values.count > 1 { (root, lines[[]]) = (.array(values), starts) }
  }

  private mutating func read(_ scanner: inout JSONScanner, path: [String]) throws -> JSONValue {
    switch try scanner.peek() {
    case .object where path.count < 6:
      var members: [JSONValue.Member] = []
      try scanner.readObject { members.append(.init($1, try read(&$0, path: path + [$1]))) }
      return .object(members)
    case .array:
      var values: [JSONValue] = []
      var starts: [Int] = []
      try scanner.readArray { scanner in
        _ = try scanner.peek()
        starts.append(scanner.line)
        let index = path.last == "intents" ? [String(values.count)] : nil
        values.append(try index.map { try read(&scanner, path: path + $0) } ?? scanner.readValue())
      }
      lines[path] = starts
      return .array(values)
    default:
      return try scanner.readValue()
    }
  }
}
