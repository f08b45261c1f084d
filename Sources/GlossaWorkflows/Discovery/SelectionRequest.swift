/// Writes the rows that are most worth labelling: varied ones at first, then uncertain and varied ones.
///
/// ```swift
/// var request = SelectionRequest(data: ["tickets.csv"], count: 50)
/// request.labeled = ["first.csv"]
/// try request.write(to: .file("second.csv"))
/// ```
public struct SelectionRequest: Sendable {
  /// Files, folders or archives of texts, where `-` is standard input.
  public var data: [String]
  /// How many rows to choose.
  public var count: Int
  /// Files of the examples that are labelled already.
  public var labeled: [String] = []
  /// Whether to draw the rows at random instead. Only such rows can measure a model: chosen ones are harder.
  public var isRandom = false
  /// The pretrained encoder's name or path. By default, the one that suits the texts' language.
  public var embedding: String?
  /// The texts' language as a BCP 47 tag, if it should not be detected.
  public var language: String?
  /// Decides among choices that are about as good.
  public var seed: UInt64 = 0
  /// What to assume about ``data``. What it says of labels holds for ``labeled`` too.
  public var reading = ReadingOptions()
  /// Whether HTML is markup or text, if that should not be detected.
  public var markup: Markup?

  /// Creates a request that leaves all else to be detected or chosen.
  public init(data: [String], count: Int) {
    self.data = data
    self.count = count
  }

  /// Chooses the rows, and writes them with their own columns in the format that the file's name suggests.
  @discardableResult
  public func write(to destination: Destination, in caller: WorkflowContext = WorkflowContext()) throws
    -> SelectionResult
  {
    guard count > 0 else { throw GlossaError.badRequest("\(setting: "count") must be 1 or more") }
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let rowFile = try RowFile(path: destination.path, allowsLines: true)
    try OutputGuard(data: data + labeled, reading: reading, resources: [embedding]).check([destination.path])
    let input = try UnlabeledRows(data, reading: poolReading, in: context)
    input.warnOfBlanks("left out", in: context)
    let rows = input.rows.filter(\.hasText)
    let examples = try labeledRows(beside: input, in: context)
    try input.checkNoAnswerIsLost(
      at: destination.path, keptIn: examples,
      remedy: "Choose another name, and pass \(setting: "labeled", destination.path).")
    let choice =
      isRandom ? draw(from: rows, beside: examples) : try choose(from: rows, beside: examples, in: context)
    let chosen = choice.rows.map { rows[$0] }
    if chosen.count < count {
      context.warn(
        "fewer_rows",
        "only \(chosen.count.counted("row")) could be chosen, without near-copies and those that are labelled"
      )
    }
    try destination.write { sink in context.warn(try rowFile.write(chosen, to: sink) { chosen[$0].record }) }
    return SelectionResult(
      rows: chosen, poolCount: rows.count, labeledCount: examples.count { !$0.labels.isEmpty },
      strategy: choice.strategy,
      warnings: warnings.given)
  }

  private struct Choice {
    let rows: [Int]
    let strategy: SelectionResult.Strategy
  }

  private func choose(from rows: [DataRow], beside examples: [DataRow], in context: WorkflowContext) throws
    -> Choice
  {
    let pool = try TextPool(
      (rows + examples).map(\.text), embedding: embedding, language: language, markup: markup, in: context)
    try pool.embedAll(in: context)
    let names = Set(examples.flatMap(\.labels)).sorted()
    let numbers = Dictionary(uniqueKeysWithValues: zip(names, names.indices))
    let labels = examples.map { $0.labels.compactMap { numbers[$0] } }
    var selector = RowSelector(pool: pool, seed: seed)
    selector.labeled = Dictionary(uniqueKeysWithValues: zip(rows.count..., labels))
    guard selector.knowsTheLabels else {
      return Choice(rows: try selector.next(count, model: nil, monitor: context.monitor), strategy: .varied)
    }
    let known = Array(labels.prefix { !$0.isEmpty })
    let model = QuickClassifier(
      examples: pool.vectors.rows(rows.count..<rows.count + known.count), labels: known,
      labelCount: names.count,
      isMultiLabel: labels.contains { $0.count > 1 })
    return Choice(
      rows: try selector.next(count, model: model, monitor: context.monitor), strategy: .uncertain)
  }

  private func draw(from rows: [DataRow], beside examples: [DataRow]) -> Choice {
    let groups = ExampleGroups.numbers(ofNearCopiesIn: (rows + examples).map(\.text)) { _, _ in true }
    var taken = Set(groups[rows.count...])
    let open = Array(rows.indices).shuffled(seed: seed).filter { taken.insert(groups[$0]).inserted }
    return Choice(rows: Array(open.prefix(count)), strategy: .random)
  }
}
