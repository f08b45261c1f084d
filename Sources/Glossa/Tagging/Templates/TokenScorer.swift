/// The linear part of a tagger or a lemmatizer: feature templates, and each feature's weight for each answer.
package struct TokenScorer: Sendable {
  private final class Tables: FeatureNumbering, Sendable {
    let values: StringTable
    let features: PairTable

    init(values: StringTable, features: PairTable) {
      self.values = values
      self.features = features
    }

    func value(_ text: UnsafeBufferPointer<UInt8>) -> UInt32? { values.id(of: text) }

    func appendFeatures(for keys: [UInt64], to output: inout [UInt32]) {
      let table = features
      for key in keys { table.prefetch(UInt32(key >> 32), UInt32(truncatingIfNeeded: key)) }
      for key in keys {
        let feature = key == .max ? nil : table.id(of: UInt32(key >> 32), UInt32(truncatingIfNeeded: key))
        output.append(feature ?? TemplateExtractor.absent)
      }
    }
  }

  let templates: [FeatureTemplate]
  let gazetteer: TermList?
  private let tables: Tables
  /// The first values are the words of the training data.
  private let knownWordCount: Int
  let weights: FeatureWeights
  private let spareWorkspaces = Locked<[ScoringWorkspace]>([])

  package init(
    templates: [FeatureTemplate], gazetteer: TermList?, values: StringTable, knownWordCount: Int,
    features: PairTable, frequent: WeightMatrix, rare: WeightMatrix
  ) {
    self.templates = templates
    self.gazetteer = gazetteer
    self.knownWordCount = knownWordCount
    weights = FeatureWeights(frequent: frequent, rare: rare)
    tables = Tables(values: values, features: features)
  }

  /// The floats in a row of scores: one for each answer, then padding up to a multiple of eight.
  var stride: Int { weights.stride }

  /// The stride for this many answers.
  package static func stride(for answerCount: Int) -> Int { (answerCount + 7) / 8 * 8 }

  func knows(_ word: String) -> Bool {
    let form = word.utf8.allSatisfy { $0 < 0x80 } ? word : Normalization.word(word, foldingCase: false)
    return tables.values.id(of: form).map { $0 < knownWordCount } ?? false
  }

  func withWorkspace<Result>(_ body: (ScoringWorkspace) -> Result) -> Result {
    let workspace =
      spareWorkspaces.withLock { $0.popLast() }
      ?? ScoringWorkspace(
        extractor: TemplateExtractor(templates: templates, gazetteer: gazetteer, numbering: tables),
        weights: weights)
    defer { if workspace.isWorthKeeping { spareWorkspaces.withLock { $0.append(workspace) } } }
    return body(workspace)
  }

  var featureCount: Int { tables.features.count }

  func name(ofFeature feature: Int) -> String {
    let (key, second) = tables.features[feature]
    let (template, first) = FeatureTemplate.split(key: key)
    guard template < templates.count else { return "?" }
    return templates[template].name(
      values: [first, second].map { $0 < tables.values.count ? tables.values[Int($0)] : nil })
  }
}

extension TokenScorer: StoredComponent {
  private struct Settings: Codable {
    var templates: [FeatureTemplate]
    var knownWordCount: Int
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: "token_scorer")
    try component.require(FeatureTemplate.areUsable(settings.templates), "its templates are impossible")
    self.init(
      templates: settings.templates,
      gazetteer: try component.children["gazetteer"].map(TermList.init(component:)),
      values: try component.child("values"), knownWordCount: settings.knownWordCount,
      features: try component.child("features"), frequent: try component.child("frequent"),
      rare: try component.child("rare"))
    try component.require(
      weights.frequent.rowCount + weights.rare.rowCount == featureCount
        && weights.frequent.columnCount == stride,
      "its weights do not match its features")
  }

  package var component: ModelComponent {
    var component = ModelComponent(
      kind: "token_scorer", settings: Settings(templates: templates, knownWordCount: knownWordCount),
      children: [
        "values": tables.values.component, "features": tables.features.component,
        "frequent": weights.frequent.component, "rare": weights.rare.component,
      ])
    component.children["gazetteer"] = gazetteer?.component
    return component
  }
}
