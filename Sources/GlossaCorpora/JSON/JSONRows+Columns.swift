import Glossa

extension JSONRows {
  /// The rows that the members make, if each is a column: a list, or an object keyed by the rows' index.
  static func transposed(_ members: [JSONValue.Member]) -> [[JSONValue.Member]]? {
    let columns = members.map { $0.value.array ?? $0.value.members?.map(\.value) ?? [] }
    let names = members.map(\.key)
    guard let count = columns.first?.count, count > 0,
      columns.allSatisfy({ $0.count == count && $0[0].members == nil })
    else { return nil }
    let keys = members[0].value.members?.map(\.key)
    guard members.allSatisfy({ $0.value.members?.map(\.key) == keys }) else { return nil }
    // A label may well be called "question" or "review", so it takes the plainest names to tell.
    let hasPlainName = names.contains {
      ColumnRole.label.rank(of: $0) == 0 || ColumnRole.text.rank(of: $0) == 0 || $0 == "tokens"
    }
    let isNamed =
      hasPlainName
      && (names.count == 1 || names.contains { ColumnRole.label.isNamed($0) || ColumnRole.id.isNamed($0) })
    let hasTexts = columns.contains { $0[0].string != nil }
    // Texts that are listed by label are all strings, and seldom recur.
    let hasLabels = columns.contains { column in
      column[0].double != nil || column[0].boolean != nil
        || count >= 4 && 2 * Set(column.map { Array($0.cellText.utf8) }).count <= count
    }
    let isIndexed = keys?.allSatisfy(\.isNumeral) == true && !names.allSatisfy(\.isNumeral)
    let isColumns = keys == nil ? hasLabels : isIndexed || hasPlainName
    guard isNamed || hasTexts && isColumns else { return nil }
    return (0..<count).map { row in zip(names, columns).map { .init($0, $1[row]) } }
  }

}
