import Glossa

/// Choosing several columns that hold the labels together.
extension ColumnChooser {
  /// Takes the columns of 0 and 1 for labels, if they are most of what is left and no other is named as one.
  mutating func takeIndicators(besides named: [ColumnProfile]) -> Bool {
    let others = unused.filter { $0.shape != .empty && !isBookkeeping($0) }
    var columns = others.filter { $0.isIndicator && !$0.column.isUnnamed && !$0.name.contains(".") }
    // A flag such as `is_unclear` is seldom spelled as the labels beside it are.
    if columns.count(where: \.isNumeric) > 2 { columns.removeAll { !$0.isNumeric } }
    let isOverruled =
      named.count > 1
      ? !named.allSatisfy(\.isIndicator) : named.contains { ColumnRole.label.rank(of: $0.name) ?? 0 < 6 }
    guard !isOverruled, columns.count(where: isEverSet) > 1, 2 * columns.count >= others.count,
      columns.count > 2 || areOpposites(columns[0], columns[1])
    else { return false }
    mapping.labelColumns = LabelColumns(columns.map(\.column))
    let rivals = others.filter {
      $0.looksLikeLabels && varies($0) && !mapping.labelColumns.contains($0.column)
    }
    guard let rival = rivals.first else { return true }
    context.log.add(
      "other_column",
      "\(file): took the columns of 0 and 1 for labels, but \(rivals.map(\.column.title).listed()) could serve too; to change that, pass \(setting: "labelColumn", rival.name)"
    )
    return true
  }

  /// Takes `label1`, `label2` and so on together, if the later ones are for the texts that have more labels.
  ///
  /// Columns that are all full, or that agree, are the verdicts of several annotators.
  mutating func takeNumberedColumns() -> Bool {
    let named = unused.filter { ColumnRole.label.rank(of: $0.name) != nil }
    let columns = unused.filter { profile in
      let stem = String(profile.name.reversed().drop(while: \.isNumber).reversed())
      return profile.shape == .scalars && stem != profile.name && ColumnRole.label.isNamed(stem)
        && !profile.isIndicator
    }
    guard columns.count > 1, let last = columns.last, last.filledCount < columns[0].filledCount,
      named.allSatisfy({ other in columns.contains { $0.column == other.column } }),
      zip(columns[0].values, columns[1].values).allSatisfy({
        $1?.cellText.hasSameBytes(as: $0?.cellText ?? "") != true
      })
    else { return false }
    mapping.labelColumns = LabelColumns(columns.map(\.column), holdNames: true)
    return true
  }

  private func isEverSet(_ profile: ColumnProfile) -> Bool {
    profile.values.contains { $0.flatMap(LabelColumns.truth) == true }
  }

  private func areOpposites(_ first: ColumnProfile, _ second: ColumnProfile) -> Bool {
    zip(first.values, second.values).allSatisfy {
      LabelColumns.truth(of: $0 ?? .null) != LabelColumns.truth(of: $1 ?? .null)
    }
  }

}
