import Glossa

/// Decides which column serves for what: by option, or else by name, or else by content.
struct ColumnChooser {
  let profiles: [ColumnProfile]
  let file: String
  let isTable: Bool
  let context: ReadingContext
  var options: ReadingOptions { context.options }
  var mapping = ColumnMapping()

  static func mapping(for sample: [DataRow], in file: String, isTable: Bool, context: ReadingContext) throws
    -> ColumnMapping
  {
    let profiles = ColumnProfile.profiles(
      of: sample.indices.filter { !sample[$0].isDamaged }.sample().map { sample[$0].fields })
    var chooser = ColumnChooser(profiles: profiles, file: file, isTable: isTable, context: context)
    if !profiles.isEmpty { try chooser.chooseAll() }
    return chooser.mapping
  }

  private mutating func chooseAll() throws {
    mapping.columns = profiles.map(\.column)
    (mapping.labelSeparator, mapping.keepsFields) = (options.labelSeparator, context.keepsFields)
    mapping.template = profiles.first { $0.name == ColumnMapping.templateColumn }?.column
    mapping.id = try options.idColumn.map { try find($0, setting: "idColumn").column }
    mapping.label = try options.labelColumn.map { try find($0, setting: "labelColumn").column }
    mapping.group = options.groupColumn.flatMap(profile(named:))?.column
    mapping.texts = try givenTexts()
    try chooseTokensAndTags()
    if mapping.texts.isEmpty { mapping.texts = try chooseText().map { [$0.column] } ?? [] }
    mapping.hasInlineSpans = mapping.tags == nil && mapping.spans == nil && hasInlineSpans()
    if mapping.label == nil, !mapping.isTokenPerRow { mapping.label = try chooseLabel()?.column }
    if mapping.id == nil, !mapping.isTokenPerRow { mapping.id = chooseID()?.column }
    warnOfOtherTexts()
  }

  var unused: [ColumnProfile] { profiles.filter { !mapping.uses($0.column) && $0.column != mapping.group } }

  func profile(named name: String) -> ColumnProfile? {
    profiles.first { $0.name == name } ?? profiles.first { $0.column.matches(name) }
      ?? Int(name).flatMap { (1...profiles.count).contains($0) ? profiles[$0 - 1] : nil }
  }

  func find(_ name: String, setting: String) throws -> ColumnProfile {
    if let profile = profile(named: name) { return profile }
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
    return GlossaError(
      "\(candidates.map(\.column.title).listed()) could each hold the \(what)",
      remedy: "Choose one, as in \(setting: setting, candidates[0].name)\(again).", file: file)
  }

  func warnOfRivals(_ rivals: [ColumnProfile], to chosen: ColumnProfile, what: String, setting: String) {
    guard let first = rivals.first else { return }
    context.log.add(
      "other_column",
      "\(file): took the \(what) from \(chosen.column.title), but \(rivals.map(\.column.title).listed()) could serve"
        + " too; to change that, pass \(setting: setting, first.name)")
  }
}
