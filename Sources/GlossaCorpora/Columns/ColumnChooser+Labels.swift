import Glossa

/// Choosing the columns of the label and the identifier.
extension ColumnChooser {
  func chooseLabel() throws -> ColumnProfile? {
    let isNeeded =
      context.purpose.wantsLabels
      && (context.purpose != .inspection || !mapping.hasTags)
    // A table's label is worth finding even when it is not needed, since it shows where a text has spilled.
    let mayGuess = isNeeded || isTable && !mapping.hasTags
    let usable = unused.filter { $0.shape != .spans && ($0.shape != .objects || $0.name == "cats") }
    let named = usable.filter { profile in
      guard let rank = ColumnRole.label.rank(of: profile.name) else { return false }
      let isSure =
        rank == 0
        || profile.shape != .empty && (rank == 1 || rank <= 4 && ColumnRole.label.isNamed(profile.name))
      return isSure || mayGuess && profile.looksLikeLabels
    }
    var candidates = bestNamed(.label, among: named)
    if candidates.isEmpty, mayGuess { candidates = labelsByContent(among: usable) }
    if candidates.contains(where: { $0.distinctCount > 1 }) { candidates.removeAll { $0.distinctCount <= 1 } }
    guard isNeeded, let chosen = candidates.first else { return candidates.count == 1 ? candidates[0] : nil }
    guard candidates.count == 1 else { throw ambiguity(candidates, what: "label", setting: "labelColumn") }
    if ColumnRole.label.rank(of: chosen.name) != 0 {
      let rivals = usable.filter { $0.column != chosen.column && $0.looksLikeLabels && $0.distinctCount > 1 }
      warnOfRivals(rivals, to: chosen, what: "label", setting: "labelColumn")
    }
    return chosen
  }

  private func labelsByContent(among usable: [ColumnProfile]) -> [ColumnProfile] {
    // JSON's keys are deliberate, so a key that no one would call a label must hold single words to be one.
    let candidates = usable.filter {
      $0.shape == .scalars && ColumnRole.id.rank(of: $0.name) == nil && !$0.name.hasPrefix("_")
        && (isTable || $0.column.isUnnamed || $0.meanWordCount < 1.5 && !$0.name.contains("."))
    }
    let recurring = candidates.filter(\.looksLikeLabels)
    guard recurring.isEmpty, profiles.count == 2 else { return recurring }
    // In a few rows, or with many labels, none need recur. Of two columns, the other must be the label.
    return candidates.filter {
      $0.meanLength <= 60 && !($0.isNumeric && $0.filledCount >= 6)
        && (context.purpose == .examples(.labeledText) || !$0.looksLikeProse)
    }
  }

  func chooseID() -> ColumnProfile? {
    let candidates = unused.filter { profile in
      profile.shape == .scalars
        && (ColumnRole.id.isNamed(profile.name) || profile.distinctCount == profile.filledCount)
    }
    let best = bestNamed(.id, among: candidates)
    return best.count == 1 ? best[0] : nil
  }
}
