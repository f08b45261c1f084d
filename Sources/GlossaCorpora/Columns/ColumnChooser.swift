import Glossa

/// Decides which column serves for what: by option, or else by name, or else by content.
struct ColumnChooser {
  private let profiles: [ColumnProfile]
  private let file: String
  private let isTable: Bool
  private let context: ReadingContext
  private var options: ReadingOptions { context.options }
  private var mapping = ColumnMapping()

  static func mapping(for sample: [DataRow], in file: String, isTable: Bool, context: ReadingContext) throws
    -> ColumnMapping
  {
    let profiles = ColumnProfile.profiles(of: sample.filter { !$0.isDamaged }.sample().map(\.fields))
    var chooser = ColumnChooser(profiles: profiles, file: file, isTable: isTable, context: context)
    if !profiles.isEmpty { try chooser.chooseAll() }
    return chooser.mapping
  }

  private mutating func chooseAll() throws {
    mapping.columns = profiles.map(\.column)
    mapping.labelSeparator = options.labelSeparator
    mapping.template = profiles.first { $0.name == ColumnMapping.templateColumn }?.column
    mapping.id = try options.idColumn.map { try find($0, flag: "--id-column").column }
    mapping.label = try options.labelColumn.map { try find($0, flag: "--label-column").column }
    mapping.texts = try givenTexts()
    try chooseTokensAndTags()
    if mapping.texts.isEmpty { mapping.texts = try chooseText().map { [$0.column] } ?? [] }
    if mapping.label == nil, !mapping.isTokenPerRow { mapping.label = try chooseLabel()?.column }
    if mapping.id == nil, !mapping.isTokenPerRow { mapping.id = chooseID()?.column }
    mapping.hasInlineSpans = mapping.tags == nil && mapping.spans == nil && hasInlineSpans()
    warnOfOtherTexts()
  }

  private var unused: [ColumnProfile] { profiles.filter { !mapping.uses($0.column) } }

  private func profile(named name: String) -> ColumnProfile? {
    profiles.first { $0.name == name } ?? profiles.first { $0.column.matches(name) }
      ?? Int(name).flatMap { (1...profiles.count).contains($0) ? profiles[$0 - 1] : nil }
  }

  private func find(_ name: String, flag: String) throws -> ColumnProfile {
    if let profile = profile(named: name) { return profile }
    let guess = profiles.map(\.name).nearest(to: name).map { " Did you mean \($0.quoted())?" } ?? ""
    throw GlossaError(
      "there is no column \(name.quoted())",
      remedy:
        "Give \(flag) one of \(profiles.map(\.column.title).listed(conjunction: "or", limit: 30)).\(guess)",
      file: file)
  }

  /// The candidates whose names mean `role` most surely.
  private func bestNamed(_ role: ColumnRole, among candidates: [ColumnProfile]) -> [ColumnProfile] {
    let best = candidates.compactMap { role.rank(of: $0.name) }.min()
    return best == nil ? [] : candidates.filter { role.rank(of: $0.name) == best }
  }

  private func ambiguity(_ candidates: [ColumnProfile], what: String, flag: String) -> GlossaError {
    let again = flag == "--text-column" ? ", or repeat the flag to join several" : ""
    return GlossaError(
      "\(candidates.map(\.column.title).listed()) could each hold the \(what)",
      remedy: "Choose one, as in \(flag) \(candidates[0].name.asArgument)\(again).", file: file)
  }

  private func warnOfRivals(_ rivals: [ColumnProfile], to chosen: ColumnProfile, what: String, flag: String) {
    guard let first = rivals.first else { return }
    context.log.add(
      "other_column",
      "\(file): took the \(what) from \(chosen.column.title), but \(rivals.map(\.column.title).listed()) could serve"
        + " too; to change that, pass \(flag) \(first.name.asArgument)")
  }

  // MARK: Text

  private func givenTexts() throws -> [Column] {
    // JSON leaves out the keys that it has no value for, so a few rows may lack one of several columns.
    func present(_ names: [String]) -> [Column]? {
      let found = names.compactMap { profile(named: $0)?.column }
      return found.count == names.count || !found.isEmpty && !isTable && context.purpose == .prediction
        ? found : nil
    }
    guard !options.textColumns.isEmpty else {
      let preferred = options.preferredTextColumns
      if preferred.count > 1, present(preferred) == nil, context.purpose != .inspection {
        context.log.add(
          "other_column",
          "\(file) lacks some of the model's text columns, \(preferred.map { $0.quoted() }.listed())")
      }
      return present(preferred) ?? []
    }
    let found =
      try present(options.textColumns)
      ?? options.textColumns.map { try find($0, flag: "--text-column").column }
    for name in options.textColumns where profile(named: name) == nil {
      context.log.add("other_column", "\(file) has no column \(name.quoted()) in its first rows")
    }
    return found
  }

  private func chooseText() throws -> ColumnProfile? {
    let scalars = unused.filter { $0.shape == .scalars || $0.shape == .empty }
    if mapping.tokens != nil {
      return mapping.isTokenPerRow ? nil : scalars.first { ColumnRole.text.rank(of: $0.name) == 0 }
    }
    let named = scalars.filter { profile in
      guard let rank = ColumnRole.text.rank(of: profile.name) else { return false }
      // `label_text` and a `review` of 1 to 5 stars are named like texts, but are labels.
      return rank == 0 || profile.looksLikeText && ColumnRole.label.rank(of: profile.name) == nil
    }
    var candidates = bestNamed(.text, among: named)
    let isWeak = candidates.allSatisfy { ColumnRole.text.rank(of: $0.name) ?? 0 >= 4 }
    if isWeak {
      let plain = scalars.filter {
        $0.looksLikeText && !ColumnRole.label.isNamed($0.name) && ColumnRole.id.rank(of: $0.name) == nil
      }
      let longest = candidates.map(\.meanLength).max() ?? 0
      candidates += plain.filter { $0.meanLength > 2 * longest }
    }
    if candidates.isEmpty, scalars.count == 1, scalars[0].column.isUnnamed { return scalars[0] }
    if candidates.contains(where: { !$0.looksLikeLabels }) { candidates.removeAll(where: \.looksLikeLabels) }
    guard let longest = candidates.max(by: { $0.meanLength < $1.meanLength }) else {
      throw GlossaError(
        "no column holds text",
        remedy:
          "Give --text-column one of \(profiles.map(\.column.title).listed(conjunction: "or", limit: 30)).",
        file: file)
    }
    let equals = candidates.filter {
      2 * $0.meanLength > longest.meanLength && ($0.looksLikeProse || !isWeak)
    }
    guard equals.count <= 1 else { throw ambiguity(equals, what: "text", flag: "--text-column") }
    return longest
  }

  private func warnOfOtherTexts() {
    guard options.textColumns.isEmpty, mapping.tokens == nil, mapping.spans == nil, mapping.texts.count == 1,
      let chosen = mapping.texts.first, !options.preferredTextColumns.contains(where: chosen.matches)
    else { return }
    let others = unused.filter { $0.looksLikeProse || $0.looksLikeText && $0.column.matches("title") }
    guard let first = others.first else { return }
    let both = profiles.map(\.column).filter { $0 == chosen || $0 == first.column }
    context.log.add(
      "other_column",
      "\(file): took the text from \(chosen.title), but there is text in \(others.map(\.column.title).listed()) too;"
        + " to read both, pass \(both.map { "--text-column \($0.name.asArgument)" }.joined(separator: " "))")
  }

  private func hasInlineSpans() -> Bool {
    if options.format == .inline { return true }
    guard let text = profiles.first(where: { mapping.texts.contains($0.column) }) else { return false }
    let share = text.values.share { InlineSpans.isMarked($0?.string ?? "") }
    let isSought =
      context.purpose == .examples(.taggedSentence) || context.purpose == .inspection && mapping.label == nil
    return isSought ? share > 0 : isTable && options.format == nil && share >= InlineSpans.tellingShare
  }

  // MARK: Labels and identifiers

  private func chooseLabel() throws -> ColumnProfile? {
    let isNeeded =
      context.purpose.wantsLabels
      && (context.purpose != .inspection || mapping.tags == nil && mapping.spans == nil)
    let usable = unused.filter { $0.shape != .spans && ($0.shape != .objects || $0.name == "cats") }
    let named = usable.filter { profile in
      guard let rank = ColumnRole.label.rank(of: profile.name) else { return false }
      let isSure = rank == 0 || rank <= 4 && profile.shape != .empty && ColumnRole.label.isNamed(profile.name)
      return isSure || (isNeeded || isTable) && profile.looksLikeLabels
    }
    var candidates = bestNamed(.label, among: named)
    if candidates.isEmpty, isNeeded || isTable { candidates = labelsByContent(among: usable) }
    if candidates.contains(where: { $0.distinctCount > 1 }) { candidates.removeAll { $0.distinctCount <= 1 } }
    guard isNeeded, let chosen = candidates.first else { return candidates.count == 1 ? candidates[0] : nil }
    guard candidates.count == 1 else { throw ambiguity(candidates, what: "label", flag: "--label-column") }
    if ColumnRole.label.rank(of: chosen.name) != 0 {
      let rivals = usable.filter { $0.column != chosen.column && $0.looksLikeLabels && $0.distinctCount > 1 }
      warnOfRivals(rivals, to: chosen, what: "label", flag: "--label-column")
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
      $0.meanLength <= 60 && (context.purpose == .examples(.labeledText) || !$0.looksLikeProse)
    }
  }

  private func chooseID() -> ColumnProfile? {
    let candidates = unused.filter { profile in
      profile.shape == .scalars
        && (ColumnRole.id.isNamed(profile.name) || profile.distinctCount == profile.filledCount)
    }
    let best = bestNamed(.id, among: candidates)
    return best.count == 1 ? best[0] : nil
  }

  // MARK: Tokens, tags and spans

  private mutating func chooseTokensAndTags() throws {
    let givenTags = try options.tagColumn.map { try find($0, flag: "--tag-column") }
    let spans = givenTags.map { $0.shape == .spans ? $0 : nil } ?? unused.first { $0.shape == .spans }
    let givenTokens = try options.tokenColumn.map { try find($0, flag: "--token-column") }
    if givenTags?.shape != .spans, let tokens = givenTokens ?? chooseTokens(besides: givenTags) {
      mapping.tokens = tokens.column
      let tags = givenTags ?? chooseTags(for: tokens)
      mapping.tags = tags?.column
      mapping.lemmas = unused.first { ColumnRole.lemmas.isNamed($0.name) }?.column
      mapping.isTokenPerRow = isTable && tokens.shape == .scalars && tokens.meanWordCount < 1.2
      if mapping.isTokenPerRow {
        mapping.sentence = unused.first { ColumnRole.sentence.isNamed($0.name) }?.column
      }
      // A guess at tokens stands only if tags bear it out, or if the column is plainly a list of tokens.
      if tags != nil || givenTokens != nil
        || tokens.shape == .lists && ColumnRole.tokens.isNamed(tokens.name) && spans == nil
      {
        return
      }
      (mapping.tokens, mapping.lemmas, mapping.sentence, mapping.isTokenPerRow) = (nil, nil, nil, false)
    }
    let unannotated = unused.first {
      $0.shape == .lists && $0.filledCount == 0 && ColumnRole.spans.isNamed($0.name)
    }
    mapping.spans = (spans ?? (context.purpose == .examples(.taggedSentence) ? unannotated : nil))?.column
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
      candidates.filter { $0.column != chosen.column }, to: chosen, what: "tags", flag: "--tag-column")
    return chosen
  }
}

extension String {
  /// This text as one word of a shell command.
  var asArgument: String {
    !isEmpty && allSatisfy { $0.isLetter || $0.isNumber || "_-.,=/".contains($0) }
      ? self : "'" + replacing("'", with: #"'\''"#) + "'"
  }
}
