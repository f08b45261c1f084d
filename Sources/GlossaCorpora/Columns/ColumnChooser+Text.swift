import Glossa

/// Choosing the columns of the text.
extension ColumnChooser {
  func givenTexts() throws -> [Column] {
    // JSON leaves out the keys that it has no value for, so a few rows may lack one of several columns.
    func present(_ names: [String]) -> [Column]? {
      let found = names.compactMap { profile(named: $0)?.column }
      return found.count == names.count || !found.isEmpty && !isTable && context.purpose == .prediction
        ? found : nil
    }
    guard !options.textColumns.isEmpty else {
      let preferred = options.preferredTextColumns
      if preferred.count > 1, present(preferred)?.count != preferred.count, context.purpose != .inspection {
        context.log.add(
          "other_column",
          "\(file) lacks some of the model's text columns, \(preferred.map { $0.quoted() }.listed())")
      }
      return present(preferred) ?? []
    }
    let found =
      try present(options.textColumns)
      ?? options.textColumns.map { try find($0, setting: "textColumns").column }
    for name in options.textColumns where profile(named: name) == nil {
      context.log.add("other_column", "\(file) has no column \(name.quoted()) in its first rows")
    }
    return found
  }

  func chooseText() throws -> ColumnProfile? {
    let scalars = unused.filter { ($0.shape == .scalars || $0.shape == .empty) && !describesLabels($0) }
    if mapping.tokens != nil {
      return mapping.isTokenPerRow ? nil : scalars.first { ColumnRole.text.rank(of: $0.name) == 0 }
    }
    let lists = unused.filter { $0.shape == .lists && ColumnRole.text.rank(of: $0.name) == 0 }
    let named = (scalars + lists).filter { profile in
      guard let rank = ColumnRole.text.rank(of: profile.name) else { return false }
      // `label_text` and a `review` of 1 to 5 stars are named like texts, but are labels.
      return rank == 0 || profile.looksLikeText && ColumnRole.label.rank(of: profile.name) == nil
    }
    var candidates = bestNamed(.text, among: named)
    let isWeak = candidates.allSatisfy { ColumnRole.text.rank(of: $0.name) ?? 0 >= 4 }
    if isWeak {
      if let conversation = conversation(longerThan: scalars) { return conversation }
      let plain = scalars.filter {
        $0.looksLikeText && !$0.isIndicator && !ColumnRole.label.isNamed($0.name)
          && ColumnRole.id.rank(of: $0.name) == nil
      }
      let longest = candidates.map(\.meanLength).max() ?? 0
      candidates += plain.filter { $0.meanLength > 2 * longest }
    }
    if candidates.isEmpty {
      candidates = scalars.filter {
        ColumnRole.text.isNamed($0.name) || scalars.count == 1 && $0.column.isUnnamed
      }
    }
    if candidates.isEmpty {
      // A text that was saved after it had been cut into words.
      candidates = unused.filter { $0.shape == .lists && !$0.isNumeric && !$0.looksLikeLabelLists }
    }
    if candidates.contains(where: { !$0.looksLikeLabels }) { candidates.removeAll(where: \.looksLikeLabels) }
    guard let longest = candidates.max(by: { $0.meanLength < $1.meanLength }) else {
      throw GlossaError(
        "no column holds text",
        remedy:
          "Give \(setting: "textColumns") one of \(profiles.map(\.column.title).listed(conjunction: "or", limit: 30)).",
        file: file)
    }
    let equals = candidates.filter {
      2 * $0.meanLength > longest.meanLength && ($0.looksLikeProse || $0.holdsSentenceLists || !isWeak)
    }
    guard equals.count <= 1 else { throw ambiguity(equals, what: "text", setting: "textColumns") }
    return longest
  }

  /// Whether the column only says what each row's label means, while another has texts that vary more.
  private func describesLabels(_ profile: ColumnProfile) -> Bool {
    profile.looksLikeProse && 2 * profile.distinctCount <= profile.filledCount
      && ColumnRole.text.rank(of: profile.name) != 0
      && profiles.contains { $0.looksLikeProse && $0.distinctCount >= 2 * profile.distinctCount }
      && profiles.contains { ColumnRole.label.isNamed($0.name) && varies($0) && correspond($0, profile) }
  }

  /// The longest column of conversations, if it has more to say than any of `scalars`.
  ///
  /// Spans that are quoted from a text are objects with a text too, but are shorter than it.
  private func conversation(longerThan scalars: [ColumnProfile]) -> ColumnProfile? {
    let longest = unused.max { $0.conversationLength < $1.conversationLength }
    let rivalLength = scalars.filter(\.looksLikeProse).map(\.meanLength).max() ?? 0
    return longest.flatMap { $0.conversationLength > rivalLength ? $0 : nil }
  }

  func warnOfOtherTexts() {
    guard options.textColumns.isEmpty, mapping.tokens == nil, mapping.spans == nil, mapping.texts.count == 1,
      let chosen = mapping.texts.first, !options.preferredTextColumns.contains(where: chosen.matches)
    else { return }
    var others = unused.filter {
      $0.looksLikeProse
        || $0.looksLikeText && ["title", "subject", "headline"].contains(where: $0.column.matches)
    }
    let quoted = (mapping.hasLabels ? others : unused).filter { isQuoted($0, from: chosen) }
    warnOfEntities(in: quoted)
    others.removeAll { other in quoted.contains { $0.column == other.column } }
    guard let first = others.first else { return }
    let both = profiles.map(\.column).filter { $0 == chosen || $0 == first.column }
    let settings = both.dropFirst().reduce("\(setting: "textColumns", both[0].name)" as Message) {
      "\($0) \(setting: "textColumns", $1.name)"
    }
    context.log.add(
      "other_column",
      "\(file): took the text from \(chosen.title), but there is text in \(others.map(\.column.title).listed()) too;"
        + " to read both, pass \(settings)")
  }

  /// How the words of the text are tagged, if tags are wanted and it has them.
  func taggedWords() -> TaggedWords? {
    guard context.purpose.wantsTags, mapping.tokens == nil, mapping.texts.count == 1,
      let text = profiles.first(where: { $0.column == mapping.texts[0] })
    else { return nil }
    return TaggedWords.detected(
      in: text.values.compactMap { $0?.string?.utf8.prefix(4000) }.map { Array($0).text })
  }

  func hasInlineSpans() -> Bool {
    if options.format == .inline { return true }
    guard let text = profiles.first(where: { mapping.texts.contains($0.column) }) else { return false }
    let share = text.values.share { InlineSpans.isMarked($0?.string ?? "") }
    let isSought =
      context.purpose.needsTags
      || context.purpose == .inspection
        && profiles.allSatisfy { mapping.texts.contains($0.column) || ColumnRole.id.isNamed($0.name) }
    return isSought ? share > 0 : isTable && options.namedFormat == nil && share >= InlineSpans.tellingShare
  }
}
