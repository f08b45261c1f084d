import Glossa

/// What one column holds in a sample of rows.
struct ColumnProfile {
  enum Shape { case empty, scalars, lists, spans, objects }

  let column: Column
  /// The value in each sampled row, or `nil` where it is missing.
  let values: [JSONValue?]
  let shape: Shape
  let filledCount: Int
  let distinctCount: Int
  /// In UTF-8 bytes.
  let meanLength: Double
  let meanWordCount: Double
  let isNumeric: Bool

  var name: String { column.name }

  /// Profiles every column of `rows`, and the keys of nested objects after them.
  static func profiles(of rows: [[JSONValue.Member]]) -> [ColumnProfile] {
    let fields = rows.joined()
    let nested = fields.flatMap { field in
      (field.value.members ?? []).prefix(32).map { "\(field.key).\($0.key)" }
    }
    // Rows whose keys are all different would otherwise take quadratic time.
    let names = (fields.map(\.key) + nested).distinct.prefix(1000)
    var seen = Set<String>()
    let lookups = rows.map { Dictionary($0.map { ($0.key, $0.value) }) { first, _ in first } }
    let nestedNames = Set(nested)
    return names.filter { seen.insert($0.trimmed.lowercased()).inserted }.map { name in
      let column = Column(name: name)
      return ColumnProfile(
        column, values: nestedNames.contains(name) ? rows.map(column.value) : lookups.map { $0[name] })
    }
  }

  init(_ column: Column, values: [JSONValue?]) {
    self.column = column
    self.values = values.map { $0?.isMissing == false ? $0 : nil }
    let filled = self.values.compactMap { $0 }
    let lists = filled.compactMap(\.list)
    if filled.isEmpty {
      shape = .empty
    } else if OffsetSpan.areListed(in: filled, isExpected: ColumnRole.spans.isNamed(column.name)) {
      shape = .spans
    } else if filled.share(where: { $0.members != nil }) > 0.5 {
      shape = .objects
    } else if 2 * lists.count <= filled.count {
      shape = .scalars
    } else if let first = lists.lazy.joined().first, first.scalarText == nil {
      shape = .objects
    } else {
      shape = .lists
    }
    let texts =
      shape == .scalars ? filled.compactMap(\.scalarText) : lists.joined().compactMap(\.scalarText).sample()
    let starts = texts.map { Array($0.utf8.prefix(100)) }
    let divisor = Double(max(texts.count, 1))
    filledCount = texts.count
    distinctCount = Set(starts).count
    meanLength = Double(texts.reduce(0) { $0 + $1.utf8.count }) / divisor
    meanWordCount = Double(starts.reduce(0) { $0 + $1.split(whereSeparator: \.isBlank).count }) / divisor
    isNumeric = texts.share { $0.trimmed.isNumeral } > 0.9
  }

  /// Whether the values are short and recur, as labels do.
  var looksLikeLabels: Bool {
    shape == .scalars && meanLength <= 60 && 2 * filledCount >= values.count
      && (filledCount < 12 ? distinctCount < filledCount : Double(distinctCount) <= 0.7 * Double(filledCount))
  }

  /// Whether the values could be texts: not numbers, dates, addresses or codes.
  var looksLikeText: Bool {
    shape == .scalars && !isNumeric
      && values.compactMap { $0?.string }.prefix(50).share(where: Self.looksLikeCode) < 0.5
  }

  /// Whether the values are texts of several words that seldom recur.
  var looksLikeProse: Bool { looksLikeText && !looksLikeLabels && (meanWordCount >= 2 || meanLength >= 24) }

  private static func looksLikeCode(_ value: String) -> Bool {
    let start = value.utf8.prefix(100)
    guard start.allSatisfy({ $0 < 0x80 }) else { return false }
    let digits = start.count(where: \.isDigit)
    return start.contains(.space)
      ? 2 * digits > start.count : value.hasPrefix("http") || 4 * digits > start.count
  }
}
