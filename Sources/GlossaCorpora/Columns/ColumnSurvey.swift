import Glossa

/// What all rows so far have shown of their columns, in bounded memory.
///
/// It keeps a sample of the first rows, and adds each later row that has news: a key that no row had, the first
/// value of a column that was empty, or the second value of one that was constant, as a sorted label is.
struct ColumnSurvey {
  private enum Variety {
    case empty
    case constant(JSONValue)
    case varied
  }

  /// Keys past this many are chosen only by name, since ever new keys would make choosing take quadratic time.
  static let profiledKeyCount = 1000
  private static let sampleLimit = 4000

  /// Every key, in the order of first appearance.
  private(set) var names: [String] = []
  /// The questions that annotators answered, in the order of first appearance.
  private(set) var questions: [String] = []
  /// The fields of the sampled rows.
  private(set) var sample: [[JSONValue.Member]] = []
  private(set) var hasRejections = false
  /// Whether a key was past the limit, and so was not looked at.
  private(set) var hasLongName = false
  private var varieties: [Variety] = []
  private var positions: [String: Int] = [:]

  init(_ rows: [DataRow]) {
    let sampled = rows.indices.filter { rows[$0].isSurveyed }.sample().map { rows[$0] }
    for row in sampled { note(row) }
    sample = sampled.map(\.fields)
    add(rows)
  }

  /// Whether `row` shows something that no row has shown.
  func isNews(_ row: borrowing DataRow) -> Bool {
    guard row.isSurveyed else { return false }
    if row.isRejected, !hasRejections { return true }
    for index in row.fields.indices {
      let key = row.fields[index].key
      guard key.utf8.count <= Limits.nameSize else { return true }
      // Rows nearly always have their keys in one order.
      guard let position = index < names.count && names[index] == key ? index : positions[key] else {
        if names.count < Limits.columnCount { return true }
        continue
      }
      if case .varied = varieties[position] { continue }
      if variety(at: position, after: row.fields[index].value) != nil { return true }
    }
    return questions.count < Self.profiledKeyCount && row.choices.contains { !questions.contains($0.key) }
  }

  /// Takes in the news of `rows`, with a few more rows like those that brought it.
  mutating func add(_ rows: [DataRow]) {
    let news = rows.indices.filter { isNews(rows[$0]) }
    let fellows = Set(news.sample(20))
    for index in news where isNews(rows[index]) || fellows.contains(index) {
      note(rows[index])
      if sample.count < Self.sampleLimit { sample.append(rows[index].fields) }
    }
  }

  /// Whether keys may have been passed over for being too many.
  var isFull: Bool { names.count >= Limits.columnCount }

  /// Adds a row that is news for a reason of the caller's.
  mutating func include(_ row: DataRow) { sample.append(row.fields) }

  /// Whether some row has had a value in `column`.
  func hasValues(in column: Column) -> Bool {
    guard let position = positions[column.name] else {
      return sample.contains { column.value(in: $0)?.isMissing == false }
    }
    if case .empty = varieties[position] { return false }
    return true
  }

  private mutating func note(_ row: DataRow) {
    hasRejections = hasRejections || row.isRejected
    for choice in row.choices where questions.count < Self.profiledKeyCount && !questions.contains(choice.key)
    {
      questions.append(choice.key)
    }
    for field in row.fields {
      guard field.key.utf8.count <= Limits.nameSize else {
        hasLongName = true
        continue
      }
      if positions[field.key] == nil, names.count < Limits.columnCount {
        positions[field.key] = names.count
        names.append(field.key)
        varieties.append(.empty)
      }
      guard let position = positions[field.key], let next = variety(at: position, after: field.value) else {
        continue
      }
      varieties[position] = next
    }
  }

  /// What `value` would make of a column's variety, or `nil` if it would change nothing.
  private func variety(at position: Int, after value: JSONValue) -> Variety? {
    guard !value.isMissing, value.array?.isEmpty != true, value.string?.hasSameBytes(as: "[]") != true else {
      return nil
    }
    switch varieties[position] {
    case .empty: return .constant(value)
    case .constant(let first): return first.cellText.hasSameBytes(as: value.cellText) ? nil : .varied
    case .varied: return nil
    }
  }
}

extension DataRow {
  /// Whether the row has a say in what the columns hold.
  fileprivate var isSurveyed: Bool { !isDamaged && (omission == nil || isRejected) }
}
