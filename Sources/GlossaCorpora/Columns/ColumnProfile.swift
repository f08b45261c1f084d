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
  /// Whether the values are dates or times, which recur without being labels.
  let holdsTimes: Bool

  var name: String { column.name }

  /// Profiles the columns called `names`, and the keys of nested objects after them.
  static func profiles(of rows: [[JSONValue.Member]], names: [String], wanted: [String]) -> [ColumnProfile] {
    let nested = rows.joined().flatMap { field in
      (field.value.members ?? []).prefix(32).map { "\(field.key).\($0.key)" }
    }
    let deeper = wanted.filter { name in
      name.contains(".") && rows.contains { Column(name: name).value(in: $0) != nil }
    }
    let paths = nested.distinct.prefix(ColumnSurvey.profiledKeyCount) + deeper
    var seen = Set<String>()
    let lookups = rows.map { Dictionary($0.map { ($0.key, $0.value) }) { first, _ in first } }
    let keys = Set(names)
    return (names + paths).filter { seen.insert($0.trimmed.lowercased()).inserted }.map { name in
      let column = Column(name: name)
      return ColumnProfile(
        column, values: keys.contains(name) ? lookups.map { $0[name] } : rows.map(column.value))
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
    holdsTimes = texts.sample(50).share(where: Timestamp.matches) > 0.8
  }

  /// Whether the values are short and recur, as labels do.
  var looksLikeLabels: Bool {
    shape == .scalars && !holdsTimes && meanLength <= 60 && 2 * filledCount >= values.count
      && (filledCount < 12 ? distinctCount < filledCount : Double(distinctCount) <= 0.7 * Double(filledCount))
  }

  /// Whether the values are short lists of names that recur, or vectors of 0 and 1.
  var looksLikeLabelLists: Bool {
    guard shape == .lists, meanLength <= 40, 2 * distinctCount <= filledCount else { return false }
    let lists = values.compactMap { $0?.list }
    return isNumeric
      ? LabelStyle.vectorLength(of: lists.map(JSONValue.array)) != nil : lists.share { $0.count <= 6 } > 0.9
  }

  /// Whether the values say yes or no. A rare one that does not is damage, rather than a sign of another column.
  var isIndicator: Bool {
    let misfits = values.compactMap { $0 }.count {
      LabelColumns.truth(of: $0) == nil && !LabelColumns.isSecret($0)
    }
    return shape == .scalars && misfits <= (filledCount < 10 ? 0 : 1 + filledCount / 200)
  }

  /// Whether the values could be texts: not numbers, dates, addresses or codes.
  var looksLikeText: Bool {
    shape == .scalars && !isNumeric && !holdsTimes
      && values.compactMap { $0?.string }.prefix(50).share(where: Self.looksLikeCode) < 0.5
  }

  /// Whether the values are texts of several words that seldom recur.
  var looksLikeProse: Bool { looksLikeText && !looksLikeLabels && (meanWordCount >= 2 || meanLength >= 24) }

  /// Whether the values are lists of sentences, rather than of tokens.
  var holdsSentenceLists: Bool { shape == .lists && (meanWordCount >= 2 || meanLength >= 24) }

  private static func looksLikeCode(_ value: String) -> Bool {
    let start = value.utf8.prefix(100)
    guard start.allSatisfy({ $0 < 0x80 }) else { return false }
    let digits = start.count(where: \.isDigit)
    return start.contains(.space)
      ? 2 * digits > start.count : value.begins(with: "http") || 4 * digits > start.count
  }
}
