extension CheckResult {
  /// What the data holds, in one line: "400 texts, 2 labels".
  package var headline: String {
    let facts: [String?] = [
      dataset.size, profile.scheme == nil ? nil : profile.tokens.total.counted("token"),
      profile.labelCounts.isEmpty
        ? "no labels" : profile.labelCounts.count.counted(isTagged ? "tag" : "label"),
      profile.multiLabelCount > 0 ? "\(profile.multiLabelCount.grouped) with several labels" : nil,
      profile.spanCounts.flatMap { $0.isEmpty ? nil : $0.values.reduce(0, +).counted("span") },
      profile.scheme?.description,
    ]
    return facts.compactMap { $0 }.joined(separator: ", ")
  }

  /// The texts' lengths, and the counts by label, tag or span.
  ///
  /// - Parameter elision: The words for so many rows that a long table leaves out. With none, it leaves out none.
  package func tables(elision: ((Int) -> String)?) -> [TextTable] {
    let lengths = [("tokens", profile.tokens), ("characters", profile.characters)].map { unit, lengths in
      [unit, lengths.minimum.grouped, lengths.median.grouped, lengths.mean.fixed(1), lengths.maximum.grouped]
    }
    let labels = profile.scheme?.marksSpans == true ? [:] : profile.labelCounts
    return [
      TextTable(header: ["Length", "Least", "Median", "Mean", "Most"], rows: lengths),
      Self.table(labels, title: isTagged ? "Tag" : "Label", elision: elision),
      Self.table(profile.spanCounts ?? [:], title: "Span", elision: elision),
    ].filter { !$0.rows.isEmpty }
  }

  private var isTagged: Bool { dataset.kind == .taggedSentence }

  /// The most and the least frequent are the telling ones, so a long table loses its middle.
  private static func table(_ counts: [String: Int], title: String, elision: ((Int) -> String)?) -> TextTable
  {
    let total = Double(counts.values.reduce(0, +))
    var rows = ranked(counts).map { [$0.key, $0.value.grouped, (Double($0.value) / total).asPercentage] }
    if rows.count > 30, let elision { rows[15..<rows.count - 10] = [[elision(rows.count - 25), "", ""]] }
    return TextTable(header: [title, "Count", "Share"], rows: rows)
  }
}
