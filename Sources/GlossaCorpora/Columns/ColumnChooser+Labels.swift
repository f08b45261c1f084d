import Glossa

/// Choosing the columns of the label and the identifier.
extension ColumnChooser {
  /// Takes the question, the column or the columns of 0 and 1 that the options name.
  mutating func takeGivenLabels() throws {
    guard let name = options.labelColumn else { return }
    let parts = name.split(separator: ",").map(String.init)
    if let question = survey.questions.first(where: Column(name: name).matches) {
      take(question: question)
    } else if parts.count > 1, profile(named: name) == nil {
      mapping.indicators = LabelIndicators(try parts.map { try find($0, setting: "labelColumn").column })
    } else {
      mapping.label = try find(name, setting: "labelColumn").column
    }
  }

  mutating func chooseLabels() throws {
    if survey.questions.count > 1 { return chooseQuestion() }
    let isNeeded = context.purpose.wantsLabels && (context.purpose != .inspection || !mapping.hasTags)
    // A table's label is worth finding even when it is not needed, since it shows where a text has spilled.
    let mayGuess = isNeeded || isTable && !mapping.hasTags
    let usable = unused.filter(holdsLabels)
    var candidates = labelsByName(among: usable, mayGuess: mayGuess)
    if isNeeded, takeIndicators(besides: candidates) { return }
    if candidates.isEmpty { candidates = usable.filter(isAnnotation).filter { !$0.name.contains("predict") } }
    if candidates.isEmpty, mayGuess { candidates = labelsByContent(among: usable) }
    if candidates.contains(where: varies) { candidates.removeAll { !varies($0) } }
    guard isNeeded, let chosen = candidates.first else {
      mapping.label = candidates.count == 1 ? candidates[0].column : nil
      return
    }
    guard candidates.count == 1 else { throw ambiguity(candidates, what: "label", setting: "labelColumn") }
    if ColumnRole.label.rank(of: chosen.name) != 0 {
      let rivals = usable.filter {
        $0.column != chosen.column && $0.looksLikeLabels && varies($0) && !isBookkeeping($0)
          && !$0.name.hasPrefix(chosen.name + ".")
      }
      warnOfRivals(rivals, to: chosen, what: "label", setting: "labelColumn")
    }
    mapping.label = chosen.column
  }

  mutating func chooseLabelStyle() {
    guard let label = profiles.first(where: { $0.column == mapping.label }) else { return }
    mapping.labelStyle = LabelStyle(of: label.values.compactMap { $0 }, options: options)
    mapping.labelStyle.negatesRejections = survey.hasRejections && label.shape == .scalars && !varies(label)
    guard context.purpose.wantsLabels, mapping.labelStyle.guessesSeparator(options: options),
      let mark = mapping.labelStyle.separator
    else { return }
    context.log.add(
      "joined_labels",
      "\(file): took \(String(mark).quoted()) to part several labels in \(label.column.title); \(setting: "keepsLabelsExact") keeps each cell whole"
    )
  }

  private mutating func take(question: String) {
    mapping.question = question
    mapping.label = Column(name: question)
  }

  private mutating func chooseQuestion() {
    take(question: survey.questions[0])
    guard context.purpose.wantsLabels else { return }
    let questions = survey.questions.map { ColumnProfile(Column(name: $0), values: []) }
    warnOfRivals(Array(questions.dropFirst()), to: questions[0], what: "label", setting: "labelColumn")
  }

  private func labelsByName(among usable: [ColumnProfile], mayGuess: Bool) -> [ColumnProfile] {
    let named = usable.filter { profile in
      guard let rank = ColumnRole.label.rank(of: profile.name) else { return false }
      let isSure =
        rank == 0
        || profile.shape != .empty && (rank == 1 || rank <= 4 && ColumnRole.label.isNamed(profile.name))
      return isSure || mayGuess && (profile.looksLikeLabels || profile.looksLikeLabelLists)
    }
    return bestNamed(.label, among: named)
  }

  private func labelsByContent(among usable: [ColumnProfile]) -> [ColumnProfile] {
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
        && (context.purpose == .examples(.labeledText) || !$0.looksLikeProse)
    }
  }

  /// Objects hold labels only if they or their column say so.
  private func holdsLabels(_ profile: ColumnProfile) -> Bool {
    guard profile.shape == .objects else { return profile.shape != .spans }
    let isNamed =
      ColumnRole.label.rank(of: profile.name) == 0 || ["cats", "categories"].contains(profile.name)
    let values = profile.values.compactMap { $0.map(LabelCell.unpacked) }
    return isAnnotation(profile) || isNamed && values.share { LabelCell.labels(in: $0) != nil } > 0.9
  }

  private func isAnnotation(_ profile: ColumnProfile) -> Bool {
    // A lone object with a `label` is found by that key's path.
    profile.values.contains { cell in
      guard let value = cell.map(LabelCell.unpacked), value["label"] == nil else { return false }
      return LabelCell.isAnnotation(value)
    }
  }

  func varies(_ profile: ColumnProfile) -> Bool { profile.distinctCount > 1 || profile.shape == .objects }

  /// Whether the column is about the row's making, however much its values recur.
  func isBookkeeping(_ profile: ColumnProfile) -> Bool {
    ColumnRole.id.rank(of: profile.name) != nil || profile.name.hasPrefix("_") || profile.holdsTimes
      || Timestamp.isNamed(profile.name) && !profile.isIndicator
      || ["split", "fold", "annotator"].contains(profile.name.lowercased())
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
