import Glossa

extension NamedFormat {
  static let arff = NamedFormat("arff", title: "Weka's ARFF", extensions: ["arff"])
}

extension TextFormat {
  static let arff = TextFormat(.arff) { sample in
    let first = sample.lines.first { !$0.trimmed.hasPrefix("%") }
    return first.map { $0.trimmed.lowercased().hasPrefix("@relation") } ?? (sample.pathExtension == "arff")
  } reader: { source, context in
    let header = try ARFFHeader(source, budget: context.budget)
    return try RecordLinesReader(
      source, format: .arff, details: [], isTable: true, commentMark: UInt8(ascii: "%"), context: context,
      parse: header.parse)
  }
}

/// The attributes that an ARFF file declares, by which the rows after `@data` are read.
struct ARFFHeader {
  private var names: [String] = []
  /// What each attribute is in a sparse row that leaves it out: its first value, or 0.
  private var defaults: [String] = []

  private let budget: ExpansionBudget

  /// Reads up to the first row.
  init(_ source: TextSource, budget: ExpansionBudget) throws {
    self.budget = budget
    while true {
      let (lines, end) = source.peekLines(limit: 1)
      guard let line = lines.first else {
        guard !source.isComplete else {
          throw GlossaError(
            "this ARFF file has no @data line", remedy: "Put one before the rows.", file: source.name)
        }
        try source.extendForRow()
        continue
      }
      var rest = source.buffer[line.range]
      source.advance(to: end, line: line.number + 1)
      switch Self.readValue(from: &rest, until: \.isBlank)?.lowercased() {
      case "@data": return
      case "@attribute": try addAttribute(&rest, at: source.location(of: line))
      default: break
      }
    }
  }

  private mutating func addAttribute(_ rest: inout ArraySlice<UInt8>, at location: RowLocation) throws {
    let brace = UInt8(ascii: "{")
    guard let name = Self.readValue(from: &rest, until: { $0.isBlank || $0 == brace }),
      names.count < Limits.columnCount
    else {
      throw location.error(
        "this attribute has no name, or is past the limit of \(Limits.columnCount.grouped)",
        remedy: "Save the text and its label as CSV.")
    }
    names.append(name)
    rest = rest.drop(while: \.isBlank)
    let first = rest.popFirst() == brace ? Self.readValue(from: &rest, until: ",}".utf8.contains) : nil
    defaults.append(first ?? "0")
  }

  func parse(_ line: Bytes, into row: inout DataRow) {
    var rest = Array(line).drop(while: \.isBlank)
    let isSparse = rest.first == UInt8(ascii: "{")
    let size = names.count * MemoryLayout<JSONValue.Member>.stride
    if isSparse, (try? budget.spend(size, on: row.location.file)) == nil {
      return row.markDamaged(
        "the sparse rows expand past the limit of \(Limits.freeExpansion >> 20) MB plus \(Limits.expansionRatio) times the file's size",
        remedy: "Save the texts and their labels as CSV.")
    }
    guard let values = isSparse ? sparseValues(&rest) : denseValues(&rest) else {
      return row.markDamaged(
        "this row has a quote that is never closed, or not the \(names.count.counted("value")) that the header declares",
        remedy: "Put straight single quotes around a text, and a backslash before each quote in it.")
    }

    row.fields = zip(names, values).map { .init($0, $1 == "?" ? .null : .string($1)) }
  }

  private func denseValues(_ rest: inout ArraySlice<UInt8>) -> [String]? {
    var values: [String] = []
    while values.count < names.count {
      guard let value = Self.readValue(from: &rest, until: ",\t".utf8.contains) else { return nil }
      values.append(value)
      rest = rest.drop(while: \.isBlank)
      if rest.first == UInt8(ascii: ",") { rest = rest.dropFirst().drop(while: \.isBlank) }
    }
    // A weight in braces, or a comment, may follow.
    return rest.first.map("{%".utf8.contains) ?? true ? values : nil
  }

  /// Reads `{0 'a text', 3 spam}`.
  private func sparseValues(_ rest: inout ArraySlice<UInt8>) -> [String]? {
    var values = defaults
    while rest.popFirst().map("{,".utf8.contains) == true, rest.first != UInt8(ascii: "}") {
      guard let index = Self.readValue(from: &rest, until: \.isBlank).flatMap({ Int($0) }),
        values.indices.contains(index), let value = Self.readValue(from: &rest, until: ",}".utf8.contains)
      else { return nil }
      values[index] = value
      rest = rest.drop(while: \.isBlank)
    }
    return values
  }

  /// Reads a value in quotes, or else up to where `isEnd` says. Returns `nil` if there is none, or it never closes.
  private static func readValue(from rest: inout ArraySlice<UInt8>, until isEnd: (UInt8) -> Bool) -> String? {
    rest = rest.drop(while: \.isBlank)
    guard let quote = rest.first else { return nil }
    guard quote == .singleQuote || quote == .doubleQuote else {
      let value = rest.prefix { !isEnd($0) }
      rest = rest[value.endIndex...]
      return value.text.trimmed
    }
    rest.removeFirst()
    return ListLiteral.readString(closedBy: quote, from: &rest)
  }
}
