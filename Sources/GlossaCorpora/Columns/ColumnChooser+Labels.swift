import Glossa

/// Choosing the columns of the label and the identifier.
extension ColumnChooser {
  /// Takes the question, the column or the columns of 0 and 1 that the options name.
  mutating func takeGivenLabels() throws {
    if let name = options.labelColumn { try takeLabels(named: name) }
  }

  private mutating func takeLabels(named name: String) throws {
    let parts = name.split(separator: ",").map(String.init)
    if let question = survey.questions.first(where: Column(name: name).matches) {
      take(question: question)
    } else if parts.count > 1, profile(named: name) == nil {
      let columns = try parts.map { try find($0, setting: "labelColumn") }
      mapping.labelColumns = LabelColumns(
        columns.map(\.column), holdNames: columns.contains { $0.shape != .empty && !$0.isIndicator })
    } else {
      mapping.label = try find(name, setting: "labelColumn").column
    }
  }

  mutating func chooseLabels() throws {
    if let preferred = options.preferredLabelColumn {
      let isThere =
        survey.questions.contains(where: Column(name: preferred).matches) || profile(named: preferred) != nil
        || preferred.split(separator: ",").allSatisfy { profile(named: String($0)) != nil }
      if isThere { return try takeLabels(named: preferred) }
    }
    if survey.questions.count > 1 { return chooseQuestion() }
    let isNeeded = context.purpose.wantsLabels && (context.purpose != .inspection || !mapping.hasTags)
    // A table's label is worth finding even when it is not needed, since it shows where a text has spilled.
    let mayGuess = isNeeded || isTable && !mapping.hasTags
    let usable = unused.filter(holdsLabels)
    var candidates = labelsByName(among: usable, mayGuess: mayGuess)
    if options.labelsAreNumbers { candidates = numbers(among: usable, orElse: candidates) }
    if isNeeded, takeNumberedColumns() || takeIndicators(besides: candidates) { return }
    if candidates.isEmpty { candidates = usable.filter(isAnnotation).filter { !$0.name.contains("predict") } }
    if candidates.isEmpty, mayGuess { candidates = labelsByContent(among: usable) }
    if candidates.contains(where: varies) { candidates.removeAll { !varies($0) } }
    // Of a label's number and its name, the name says more.
    if candidates.count == 2, areTwins(candidates[0], candidates[1]) {
      candidates.removeAll(where: \.isNumeric)
    }
    guard isNeeded, let chosen = candidates.first else {
      mapping.label = candidates.count == 1 ? candidates[0].column : nil
      return
    }
    guard candidates.count == 1 else {
      var error = ambiguity(candidates, what: "label", setting: "labelColumn")
      let others = rivals(of: candidates, among: usable).map(\.column.title)
      if !others.isEmpty {
        error.advice = error.advice.map { "\($0) Values recur in \(others.listed()) too." }
      }
      throw error
    }
    if ColumnRole.label.rank(of: chosen.name) != 0 {
      warnOfRivals(rivals(of: [chosen], among: usable), to: chosen, what: "label", setting: "labelColumn")
    }
    mapping.label = chosen.column
  }

  mutating func chooseLabelStyle() {
    guard let label = profiles.first(where: { $0.column == mapping.label }) else { return }
    mapping.labelStyle = LabelStyle(of: label, options: options)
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

  func chooseID() -> ColumnProfile? {
    let candidates = unused.filter { profile in
      profile.shape == .scalars
        && (ColumnRole.id.isNamed(profile.name) || profile.distinctCount == profile.filledCount)
    }
    let best = bestNamed(.id, among: candidates)
    return best.count == 1 ? best[0] : nil
  }
}
