import Glossa

/// Finding the columns that could hold the label.
extension ColumnChooser {
  func labelsByName(among usable: [ColumnProfile], mayGuess: Bool) -> [ColumnProfile] {
    let named = usable.filter { profile in
      guard let rank = ColumnRole.label.rank(of: profile.name) else { return false }
      // A setting such as `multi_label` or `meta.type` is the same in every row.
      let isWeak =
        rank >= 6
        || rank % 2 == 1 && (profile.name.contains(".") || profile.isIndicator && !profile.isNumeric)
      if isWeak, !varies(profile),
        usable.contains(where: { $0.looksLikeLabels && varies($0) && !isBookkeeping($0) })
      {
        return false
      }
      let isSure =
        rank == 0 || profile.shape == .objects
        || profile.shape != .empty && (rank == 1 || rank <= 4 && ColumnRole.label.isNamed(profile.name))
      return isSure || mayGuess && (profile.looksLikeLabels || profile.looksLikeLabelLists)
    }
    return bestNamed(.label, among: named)
  }

  /// The columns of numbers, unless one of the `named` candidates has numbers or is plainly the label.
  func numbers(among usable: [ColumnProfile], orElse named: [ColumnProfile]) -> [ColumnProfile] {
    // A price may have a decimal comma or a currency, and a rating its unit.
    func holdsNumbers(_ profile: ColumnProfile) -> Bool {
      let cells = profile.values.compactMap { $0?.cellText }.filter { !$0.isBlank }
      return !profile.holdsTimes && profile.meanLength <= 20
        && cells.share { LabelScale.number(in: $0) != nil } > 0.9
    }
    if named.contains(where: { holdsNumbers($0) || ColumnRole.label.rank(of: $0.name) == 0 }) { return named }
    let numbers = usable.filter {
      holdsNumbers($0) && !$0.column.isUnnamed && !isBookkeeping($0)
    }
    return numbers.isEmpty ? named : numbers
  }

  func labelsByContent(among usable: [ColumnProfile]) -> [ColumnProfile] {
    // JSON's keys are deliberate, so a key that no one would call a label must hold single words to be one.
    let candidates = usable.filter {
      !isBookkeeping($0)
        && (isTable || $0.column.isUnnamed || $0.meanWordCount < 1.5 && !$0.name.contains("."))
    }
    let recurring = candidates.filter(\.looksLikeLabels)
    guard recurring.isEmpty else { return recurring }
    let lists = candidates.filter(\.looksLikeLabelLists)
    guard lists.isEmpty, profiles.count == 2 else { return lists }
    // In a few rows, or with many labels, none need recur. Of two columns, the other must be the label.
    return candidates.filter {
      $0.shape == .scalars && (2 * $0.filledCount >= $0.values.count || $0.distinctCount < $0.filledCount)
        && $0.meanLength <= 60 && !($0.isNumeric && $0.filledCount >= 6)
        && (context.purpose.needsLabels || !$0.looksLikeProse)
    }
  }

  /// The columns besides `chosen` whose values recur as labels do.
  func rivals(of chosen: [ColumnProfile], among usable: [ColumnProfile]) -> [ColumnProfile] {
    let names = Set(chosen.map(\.name))
    return usable.filter {
      $0.looksLikeLabels && varies($0) && !isBookkeeping($0) && !names.contains($0.name)
        && !$0.name.hasPrefix(chosen[0].name + ".")
    }
  }

  /// Objects hold labels only if they or their column say so.
  func holdsLabels(_ profile: ColumnProfile) -> Bool {
    guard profile.shape == .objects else { return profile.shape != .spans }
    let isNamed =
      ColumnRole.label.rank(of: profile.name) == 0 || ["cats", "categories"].contains(profile.name)
    let values = profile.values.compactMap { $0.map(LabelCell.unpacked) }
    let mayBeNamed =
      ColumnRole.label.rank(of: profile.name) != nil && values.contains(where: LabelCell.namesLabels)
    return isAnnotation(profile)
      || (isNamed || mayBeNamed) && values.share { LabelCell.labels(in: $0) != nil } > 0.9
  }

  func isAnnotation(_ profile: ColumnProfile) -> Bool {
    // A lone object with a `label` is found by that key's path.
    profile.values.contains { cell in
      guard let value = cell.map(LabelCell.unpacked), value["label"] == nil else { return false }
      return LabelCell.isAnnotation(value)
    }
  }

  /// Whether one column numbers what the other names.
  func areTwins(_ first: ColumnProfile, _ second: ColumnProfile) -> Bool {
    first.isNumeric != second.isNumeric && first.looksLikeLabels && second.looksLikeLabels
      && correspond(first, second)
  }

  /// Whether each value of one column always stands with the same value of the other.
  func correspond(_ first: ColumnProfile, _ second: ColumnProfile) -> Bool {
    let pairs = Set(
      zip(first.values, second.values).map {
        [Array(($0?.cellText ?? "").utf8), Array(($1?.cellText ?? "").utf8)]
      })
    return pairs.count == first.distinctCount && pairs.count == second.distinctCount
  }

  func varies(_ profile: ColumnProfile) -> Bool { profile.distinctCount > 1 || profile.shape == .objects }

  /// Whether the column is about the row's making, however much its values recur.
  func isBookkeeping(_ profile: ColumnProfile) -> Bool {
    ColumnRole.id.rank(of: profile.name) != nil || profile.name.hasPrefix("_") || profile.holdsTimes
      || Timestamp.isNamed(profile.name) && !profile.isIndicator
      || ["split", "fold", "annotator"].contains(profile.name.lowercased())
  }

}
