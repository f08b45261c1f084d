/// Tells dates and times from other short values, however they are spelled.
enum Timestamp {
  private static let months = Set(
    [
      "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
      "november", "december",
    ].flatMap { [$0, String($0.prefix(3))] })

  static func matches(_ value: String) -> Bool {
    guard value.utf8.count <= 40 else { return false }
    let text = value.trimmed
    let numbers = text.utf8.split { !$0.isDigit }
    guard let first = numbers.first else { return false }
    if let count = Double(text) {
      // Spreadsheets count days since 1900, and Unix counts seconds or milliseconds since 1970.
      let isPacked = first.count == 8 && (1900_0101...2100_0101).contains(count)
      return isPacked || [30_000...60_000, 5e8...4e9, 5e11...4e12].contains { $0.contains(count) }
    }
    let words = text.lowercased().split { !$0.isLetter }.map(String.init)
    if words.count <= 4, words.contains(where: months.contains) { return true }
    guard words.allSatisfy({ $0.count <= 3 }), words.count <= 3, numbers.count > 1 else { return false }
    let hasYear = numbers.contains {
      $0.count == 4 && ($0.starts(with: "19".utf8) || $0.starts(with: "20".utf8))
    }
    // `1.2.3` may well be a code, but `1/2/24` and `9:30` are not.
    return hasYear || text.contains(":") && numbers[1].count == 2
      || numbers.count >= 3 && (text.contains("/") || numbers.allSatisfy { $0.count == 2 })
  }

  /// Whether a column's name says that it holds dates or times.
  static func isNamed(_ name: String) -> Bool {
    let words = ColumnRole.words(of: name)
    return words.count > 1 && words.last == "at"
      || words.contains(where: ["date", "datetime", "time", "timestamp", "created", "updated"].contains)
  }
}
