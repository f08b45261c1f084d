/// The linear part of a tagger or a lemmatizer: feature templates, and each feature's weight for each answer.
package struct TokenScorer: Sendable {
  /// One thread's memory. It remembers words from call to call, which saves finding their features again.
  final class Workspace {
    let extractor: TemplateExtractor
    let lattice: Lattice
    /// The features of the sentence that was scored last.
    fileprivate(set) var features = MutableBuffer<UInt32>(zeros: 0)
    fileprivate let frequentRows: MutableBuffer<UInt32>
    fileprivate let rareRows: MutableBuffer<UInt32>

    fileprivate init(_ scorer: TokenScorer) {
      extractor = TemplateExtractor(
        templates: scorer.templates, gazetteer: scorer.gazetteer, numbering: scorer.tables)
      lattice = Lattice(stride: scorer.stride)
      frequentRows = MutableBuffer(zeros: extractor.featuresPerToken)
      rareRows = MutableBuffer(zeros: extractor.featuresPerToken)
    }

    /// Whether this is small enough to keep, so that memory does not grow with the text that a model has seen.
    fileprivate var isWorthKeeping: Bool { extractor.wordCount < 50_000 && features.count < 100_000 }
  }

  private final class Tables: FeatureNumbering, Sendable {
    let values: StringTable
    let features: PairTable

    init(values: StringTable, features: PairTable) { (self.values, self.features) = (values, features) }

    func value(_ text: UnsafeBufferPointer<UInt8>) -> UInt32? { values.id(of: text) }
    func feature(_ first: UInt32, _ second: UInt32) -> UInt32? { features.id(of: first, second) }
  }

  let templates: [FeatureTemplate]
  let gazetteer: TermList?
  private let tables: Tables
  /// The first values are the words of the training data.
  private let knownWordCount: Int
  /// The first features have dense rows, which vector instructions add; the long tail has sparse ones.
  private let frequent: WeightMatrix
  private let rare: WeightMatrix
  private let spareWorkspaces = Locked<[Workspace]>([])

  package init(
    templates: [FeatureTemplate], gazetteer: TermList?, values: StringTable, knownWordCount: Int,
    features: PairTable, frequent: WeightMatrix, rare: WeightMatrix
  ) {
    (self.templates, self.gazetteer, self.knownWordCount) = (templates, gazetteer, knownWordCount)
    (self.frequent, self.rare) = (frequent, rare)
    tables = Tables(values: values, features: features)
  }

  /// The floats in a row of scores: one for each answer, then padding up to a multiple of eight.
  var stride: Int { rare.columnCount }

  /// The stride for this many answers.
  package static func stride(for answerCount: Int) -> Int { (answerCount + 7) / 8 * 8 }

  func knows(_ word: String) -> Bool {
    let form = word.utf8.allSatisfy { $0 < 0x80 } ? word : Normalization.word(word, foldingCase: false)
    return tables.values.id(of: form).map { $0 < knownWordCount } ?? false
  }

  func withWorkspace<Result>(_ body: (Workspace) -> Result) -> Result {
    let workspace = spareWorkspaces.withLock { $0.popLast() } ?? Workspace(self)
    defer { if workspace.isWorthKeeping { spareWorkspaces.withLock { $0.append(workspace) } } }
    return body(workspace)
  }

  /// Finds the features of a sentence.
  func extract(_ tokens: [String], in workspace: Workspace) {
    let count = tokens.count * workspace.extractor.featuresPerToken
    if workspace.features.count < count { workspace.features = MutableBuffer(uninitializedCount: count) }
    workspace.extractor.extract(tokens, into: workspace.features.start)
  }

  /// Adds the weights of a token's features to `scores`, after `extract(_:in:)`.
  func addWeights(of token: Int, in workspace: Workspace, to scores: UnsafeMutablePointer<Float>) {
    let (frequentRows, rareRows) = (workspace.frequentRows.start, workspace.rareRows.start)
    let boundary = UInt32(frequent.rowCount)
    var (frequentCount, rareCount) = (0, 0)
    // Every feature is written to both lists and counted in at most one, so no branch is mispredicted.
    for feature in features(of: token, in: workspace) {
      frequentRows[frequentCount] = feature
      rareRows[rareCount] = feature &- boundary
      frequentCount &+= feature < boundary ? 1 : 0
      rareCount &+= feature &- boundary < UInt32(truncatingIfNeeded: rare.rowCount) ? 1 : 0
    }
    frequent.addRows(UnsafeBufferPointer(start: frequentRows, count: frequentCount), to: scores)
    rare.addRows(UnsafeBufferPointer(start: rareRows, count: rareCount), to: scores)
  }

  /// A token's features after `extract(_:in:)`, some of which may be `TemplateExtractor.absent`.
  func features(of token: Int, in workspace: Workspace) -> UnsafeBufferPointer<UInt32> {
    let count = workspace.extractor.featuresPerToken
    return UnsafeBufferPointer(start: workspace.features.start + token * count, count: count)
  }

  var featureCount: Int { tables.features.count }

  func weights(ofFeature feature: Int) -> [Float] {
    feature < frequent.rowCount ? frequent.row(feature) : rare.row(feature - frequent.rowCount)
  }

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
      frequent.rowCount + rare.rowCount == featureCount && frequent.columnCount == stride,
      "its weights do not match its features")
  }

  package var component: ModelComponent {
    var component = ModelComponent(
      kind: "token_scorer", settings: Settings(templates: templates, knownWordCount: knownWordCount),
      children: [
        "values": tables.values.component, "features": tables.features.component,
        "frequent": frequent.component, "rare": rare.component,
      ])
    component.children["gazetteer"] = gazetteer?.component
    return component
  }
}
