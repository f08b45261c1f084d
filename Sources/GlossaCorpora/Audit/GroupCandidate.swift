import Glossa

/// A column that seems to say which rows belong together, as a customer's or a thread's id does.
///
/// Rows of one group resemble each other, so a score is too good unless each group stays on one side of a split.
package struct GroupCandidate: Hashable, Sendable {
  /// The column's name, as ``ReadingOptions/groupColumn`` takes it.
  package let column: String

  /// How many different values it has.
  package let groupCount: Int

  /// How many rows share their value with another row.
  package let groupedRowCount: Int

  /// Whom or what several texts may come from.
  private static let owners: Set<String> = [
    "account", "article", "asin", "author", "business", "call", "case", "chat", "client", "conv",
    "conversation",
    "customer", "dialog", "dialogue", "doc", "document", "employee", "episode", "hotel", "member", "movie",
    "participant", "patient", "product", "respondent", "reviewer", "sender", "session", "speaker", "story",
    "student", "subject", "thread", "ticket", "user", "username", "video", "writer",
  ]
  private static let identifiers: Set<String> = ["id", "uid", "uuid", "key", "no", "number", "name", "email"]

  fileprivate init?(_ column: String, in rows: [DataRow]) {
    let parts = ColumnRole.words(of: column)
    guard let last = parts.last else { return nil }
    // `label_id` and `category_id` repeat too, but they number the classes.
    let isID = last.hasSuffix("id") && (last == "id" || Self.owners.contains(String(last.dropLast(2))))
    let owner = Self.identifiers.contains(last) ? parts.dropLast().last ?? "" : last
    guard isID || Self.owners.contains(owner) && column.lowercased() != "subject",
      ColumnRole.label.rank(of: column) == nil
    else { return nil }
    let sizes = rows.compactMap { $0[column: column] }.filter { !$0.isBlank }.map { Array($0.utf8) }.tally
      .values
    self.column = column
    groupCount = sizes.count
    groupedRowCount = sizes.filter { $0 > 1 }.reduce(0, +)
    guard groupCount >= 5, 10 * groupedRowCount >= rows.count else { return nil }
  }
}

extension Dataset {
  /// The columns that look like groups, with the one that joins the most rows first.
  ///
  /// Such a column is named like an id or an owner, has five values or more, and a tenth of the rows or more
  /// share their value with another. There are none if the rows have groups already.
  package var groupCandidates: [GroupCandidate] {
    guard !rows.contains(where: { $0.group != nil }) else { return [] }
    return (otherColumns + [idColumn].compactMap { $0 }).compactMap { GroupCandidate($0, in: rows) }
      .sorted { $0.groupedRowCount > $1.groupedRowCount }
  }
}
