import Glossa

/// Decides which column serves for what: by option, or else by name, or else by content.
struct ColumnChooser {
  let profiles: [ColumnProfile]
  let survey: ColumnSurvey
  let file: String
  let isTable: Bool
  /// Whether a key that the options name may still come in a later row.
  private let mayGainKeys: Bool
  let context: ReadingContext
  var options: ReadingOptions { context.options }
  var mapping = ColumnMapping()

  init(_ survey: ColumnSurvey, file: String, isTable: Bool, mayGainKeys: Bool, context: ReadingContext) throws
  {
    guard !survey.hasLongName else {
      throw GlossaError(
        "a column's name is longer than the limit of \(Limits.nameSize.grouped) bytes", remedy: "Shorten it.",
        file: file)
    }
    let wanted = context.options.namedColumns + context.options.preferredTextColumns
    let names = survey.names.enumerated().filter { position, name in
      isTable || position < ColumnSurvey.profiledKeyCount
        || wanted.contains(where: Column(name: name).matches)
        || ColumnRole.allCases.contains { $0.isNamed(name) }
    }
    profiles = ColumnProfile.profiles(of: survey.sample, names: names.map(\.element), wanted: wanted)
    self.survey = survey
    self.file = file
    self.isTable = isTable
    self.mayGainKeys = mayGainKeys
    self.context = context
  }

  func choose() throws -> ColumnMapping {
    var chooser = self
    if !profiles.isEmpty { try chooser.chooseAll() }
    return chooser.mapping
  }

  private mutating func chooseAll() throws {
    var seen = Set<String>()
    mapping.columns = (survey.names + profiles.map(\.name)).filter {
      seen.insert($0.trimmed.lowercased()).inserted
    }
    .map(Column.init)
    mapping.keepsFields = context.keepsFields
    if survey.isFull, !isTable {
      context.log.add(
        "many_keys", "\(file): keys past the first \(Limits.columnCount.grouped) are left out")
    }
    mapping.template = profiles.first { $0.name == ColumnMapping.templateColumn }?.column
    mapping.id = try options.idColumn.map { try find($0, setting: "idColumn").column }
    try takeGivenLabels()
    mapping.group = options.groupColumn.flatMap { try? find($0, setting: "groupColumn") }?.column
    mapping.texts = try givenTexts()
    chooseSpanColumns()
    if mapping.spanColumns == nil { try chooseTokensAndTags() }
    if mapping.texts.isEmpty { mapping.texts = try chooseText().map { [$0.column] } ?? [] }
    mapping.textsAreLists = profiles.contains {
      $0.shape == .lists && !$0.isNumeric && mapping.texts.contains($0.column)
    }
    mapping.hasInlineSpans = !mapping.hasTags && hasInlineSpans()
    if !mapping.hasTags { mapping.taggedWords = taggedWords() }
    if !mapping.hasLabels, !mapping.isTokenPerRow { try chooseLabels() }
    chooseLabelStyle()
    if mapping.id == nil, !mapping.isTokenPerRow { mapping.id = chooseID()?.column }
    warnOfOtherTexts()
    warnOfJoinedSentences()
    warnOfUnreadObjects()
  }

  var unused: [ColumnProfile] {
    let questions = Set(survey.questions.count > 1 ? survey.questions : [])
    return profiles.filter {
      !mapping.uses($0.column) && $0.column != mapping.group
        && !questions.contains($0.name)
    }
  }

  func profile(named name: String) -> ColumnProfile? {
    profiles.first { $0.name == name } ?? profiles.first { $0.column.matches(name) }
      ?? Int(name).flatMap { (1...profiles.count).contains($0) ? profiles[$0 - 1] : nil }
  }

  func find(_ name: String, setting: String) throws -> ColumnProfile {
    if let profile = profile(named: name) { return profile }
    if mayGainKeys { return ColumnProfile(Column(name: name), values: []) }
    let guess = profiles.map(\.name).nearest(to: name).map { " Did you mean \($0.quoted())?" } ?? ""
    throw GlossaError(
      "there is no column \(name.quoted())",
      remedy:
        "Give \(setting: setting) one of \(profiles.map(\.column.title).listed(conjunction: "or", limit: 30)).\(guess)",
      file: file)
  }

  /// The candidates whose names mean `role` most surely.
  func bestNamed(_ role: ColumnRole, among candidates: [ColumnProfile]) -> [ColumnProfile] {
    let best = candidates.compactMap { role.rank(of: $0.name) }.min()
    return best == nil ? [] : candidates.filter { role.rank(of: $0.name) == best }
  }

  func ambiguity(_ candidates: [ColumnProfile], what: String, setting: String) -> GlossaError {
    let again = setting == "textColumns" ? ", or give several to join them" : ""
    let all = candidates.map(\.name).joined(separator: ",")
    let each: Message =
      setting == "labelColumn" && candidates.allSatisfy(\.isIndicator)
      ? ", or make each a label with \(setting: setting, all)" : ""
    return GlossaError(
      "\(candidates.map(\.column.title).listed()) could each hold the \(what)",
      remedy: "Choose one, as in \(setting: setting, candidates[0].name)\(again)\(each).", file: file)
  }

  func warnOfRivals(_ rivals: [ColumnProfile], to chosen: ColumnProfile, what: String, setting: String) {
    guard let first = rivals.first else { return }
    context.log.add(
      "other_column",
      "\(file): took the \(what) from \(chosen.column.title), but \(rivals.map(\.column.title).listed()) could serve"
        + " too; to change that, pass \(setting: setting, first.name)")
  }
}
