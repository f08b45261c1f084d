import Glossa

/// Choosing the columns of tokens, tags and spans.
extension ColumnChooser {
  mutating func chooseTokensAndTags() throws {
    let givenTags = try options.tagColumn.map { try find($0, setting: "tagColumn") }
    let spans = chooseSpans(given: givenTags)
    let givenTokens = try options.tokenColumn.map { try find($0, setting: "tokenColumn") }
    if givenTags == nil || spans == nil, let tokens = givenTokens ?? chooseTokens(besides: givenTags) {
      mapping.tokens = tokens.column
      let tags = givenTags ?? chooseTags(for: tokens)
      mapping.tags = tags?.column
      mapping.lemmas = unused.first { ColumnRole.lemmas.isNamed($0.name) }?.column
      mapping.isTokenPerRow = isTable && tokens.shape == .scalars && (tags ?? tokens).meanWordCount < 1.2
      if mapping.isTokenPerRow {
        mapping.sentence = unused.first { ColumnRole.sentence.isNamed($0.name) }?.column
      }
      // A guess at tokens stands only if tags bear it out, or if the column is plainly a list of tokens.
      if tags != nil || givenTokens != nil
        || tokens.shape == .lists && ColumnRole.tokens.isNamed(tokens.name) && spans == nil
      {
        return
      }
      mapping.tokens = nil
      mapping.lemmas = nil
      mapping.sentence = nil
      mapping.isTokenPerRow = false
    }
    // Where there is no other text, the spans stand among the tokens.
    let hasText = unused.contains {
      $0.looksLikeProse || $0.shape == .scalars && ColumnRole.text.isNamed($0.name)
    }
    if spans != nil, mapping.texts.isEmpty, !hasText {
      let lists = unused.filter { $0.shape == .lists && !$0.isNumeric }
      let named = bestNamed(.tokens, among: lists).first ?? bestNamed(.text, among: lists).first
      mapping.tokens = (givenTokens ?? named)?.column
    }
    let unannotated = unused.first {
      $0.shape == .lists && $0.filledCount == 0 && ColumnRole.spans.isNamed($0.name)
    }
    mapping.spans = (spans ?? (context.purpose.needsTags ? unannotated : nil))?.column
  }

  private func chooseSpans(given: ColumnProfile?) -> ColumnProfile? {
    func holdsSpans(_ profile: ColumnProfile) -> Bool {
      OffsetSpan.areListed(in: profile.values.compactMap { $0 }, isExpected: true)
    }
    if let given { return holdsSpans(given) || quotesSpans(given) ? given : nil }
    let candidates = unused.filter { $0.shape == .spans }
    guard let chosen = bestNamed(.spans, among: candidates).first ?? candidates.first else {
      guard context.purpose.wantsTags else { return nil }
      let named = unused.filter { ColumnRole.spans.isNamed($0.name) && !ColumnRole.label.isNamed($0.name) }
      return named.first(where: quotesSpans)
        ?? (context.purpose.needsTags ? unused.first(where: holdsSpans) : nil)
    }
    if context.purpose.wantsTags {
      let rivals = candidates.filter { $0.column != chosen.column && !$0.name.hasPrefix(chosen.name + ".") }
      warnOfRivals(rivals, to: chosen, what: "spans", setting: "tagColumn")
    }
    return chosen
  }

  /// Whether the column lists spans with no offsets, most of whose texts stand in another column.
  private func quotesSpans(_ profile: ColumnProfile) -> Bool {
    let quotes = profile.values.enumerated().lazy.flatMap { row, value in
      (value?.list ?? []).prefix(5).compactMap(QuotedSpan.init).map { (row: row, text: $0.text) }
    }
    let texts = profiles.filter { $0.shape == .scalars }
    return Array(quotes.prefix(20)).share { row, quote in
      texts.contains { $0.values[row]?.string?.contains(quote) == true }
    } > 0.5
  }

  private func chooseTokens(besides tags: ColumnProfile?) -> ColumnProfile? {
    let others = unused.filter { $0.column != tags?.column }
    let lists = others.filter {
      $0.shape == .lists && !$0.isNumeric && ColumnRole.tags.rank(of: $0.name) == nil
    }
    if let list = bestNamed(.tokens, among: lists).first
      ?? lists.max(by: { $0.distinctCount < $1.distinctCount }),
      ColumnRole.tokens.isNamed(list.name)
        || others.contains(where: { $0.shape == .lists && $0.column != list.column })
    {
      return list
    }
    let scalars = others.filter { $0.shape == .scalars }
    let hasTagName =
      tags != nil || scalars.contains { ColumnRole.tags.isNamed($0.name) && !$0.column.matches("label") }
    guard
      context.purpose == .examples(.taggedSentence)
        || hasTagName && context.purpose != .examples(.labeledText)
    else { return nil }
    return scalars.first { ColumnRole.tokens.isNamed($0.name) }
      ?? bestNamed(.text, among: scalars.filter { $0.meanWordCount >= 2 }).first
  }

  private func chooseTags(for tokens: ColumnProfile) -> ColumnProfile? {
    let candidates = unused.filter { profile in
      guard profile.shape == .lists || profile.shape == .scalars, !ColumnRole.lemmas.isNamed(profile.name),
        !ColumnRole.text.isNamed(profile.name), ColumnRole.id.rank(of: profile.name) == nil
      else { return false }
      // Under its usual name a column is the tags even if the counts differ, which is then reported.
      if ColumnRole.tokens.isNamed(tokens.name), profile.shape == tokens.shape,
        ColumnRole.tags.isNamed(profile.name)
      {
        return true
      }
      guard profile.shape == .lists || profile.meanWordCount >= 2 else { return false }
      return Array(zip(tokens.values, profile.values)).share { $0?.tokenList?.count == $1?.tokenList?.count }
        > 0.8
    }
    guard let chosen = bestNamed(.tags, among: candidates).first ?? candidates.last else { return nil }
    guard context.purpose.wantsTags else { return chosen }
    warnOfRivals(
      candidates.filter { $0.column != chosen.column }, to: chosen, what: "tags", setting: "tagColumn")
    return chosen
  }
}
