/// Groups unlabelled texts into topics, and gives every row one.
///
/// ```swift
/// var request = DiscoveryRequest(data: ["tickets.csv"])
/// request.output = "topics.csv"
/// for topic in try request.run().topics { print(topic.count, topic.keywords) }
/// ```
public struct DiscoveryRequest: Sendable {
  /// Files, folders or archives of texts, where `-` is standard input.
  public var data: [String]
  /// How many topics to make. By default, as many as fit the texts best.
  public var topicCount: Int?
  /// Where to write every row with its `topic`, as JSON Lines, JSON, CSV or TSV.
  public var output: String?
  /// Where to write a page (`.html`) with a map of the texts.
  public var report: String?
  /// The pretrained encoder's name or path. By default, the one that suits the texts' language.
  public var embedding: String?
  /// The texts' language as a BCP 47 tag, if it should not be detected.
  public var language: String?
  /// Decides where the search for topics starts.
  public var seed: UInt64 = 0
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()
  /// Whether HTML is markup or text, if that should not be detected.
  public var markup: Markup?

  /// Creates a request that leaves all else to be detected or chosen.
  public init(data: [String]) { self.data = data }

  /// Finds the topics, and writes the rows and the page, both or neither.
  @discardableResult
  public func run(in caller: WorkflowContext = WorkflowContext()) throws -> DiscoveryResult {
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let rowFile = try checkedOutputs()
    let input = try UnlabeledRows(data, reading: reading, in: context)
    try input.checkNoAnswerIsLost(at: output, ignoring: "topic", remedy: "Choose another name.")
    input.warnOfBlanks("given the largest topic", in: context)
    let given = input.rows.map(\.text)
    let texts = given.map((markup ?? Markup(detectingIn: given)).removed)
    let essences = Boilerplate(of: texts).removed(from: texts)
    if case let count = zip(texts, essences).count(where: { $0 != $1 }), count > 0 {
      context.note("Boilerplate, such as greetings and signatures, is ignored in \(count.counted("text")).")
    }
    let pool = try TextPool(essences, embedding: embedding, language: language, markup: .plain, in: context)
    try pool.embedAll(in: context)
    let model = try TopicModel(
      of: pool, shownAs: texts, topicCount: topicCount, seed: seed, monitor: context.monitor)
    if let topicCount, model.topics.count < topicCount {
      context.warn(
        "fewer_topics",
        "the texts are too few or too much alike for \(topicCount.grouped) topics, so they are in \(model.topics.count.grouped)"
      )
    }

    var files: [AtomicFile] = []
    if let output {
      files.append(try staged(input, topics: model.rowTopics, as: rowFile, at: output, in: context))
    }
    if let report {
      let page = TopicPage(
        title: data.map { $0 == "-" ? "Standard input" : URL(filePath: $0).lastPathComponent }.listed(
          limit: 3),
        topics: model.topics, points: try model.map(monitor: context.monitor),
        renaming: ("\(setting: "labelMap")" as Message).spelled(by: context.spelling))
      files.append(try AtomicFile(path: report, holding: Array(page.html.utf8)))
    }
    try AtomicFile.commit(together: files)
    return DiscoveryResult(topics: model.topics, rowTopics: model.rowTopics, warnings: warnings.given)
  }

  private func checkedOutputs() throws -> RowFile {
    if let topicCount, !(1...TopicModel.mostTopics).contains(topicCount) {
      throw GlossaError.badRequest(
        "\(setting: "topicCount") must be from 1 to \(TopicModel.mostTopics.grouped)")
    }
    if let report, (try? ReportFormat(path: report)) != .html {
      throw GlossaError(
        "a report of topics is a web page", remedy: "End its name in .html.", file: report, kind: .option)
    }
    if output == "-" {
      throw GlossaError.badRequest(
        "the rows cannot share standard output with the topics", remedy: "Give \(setting: "output") a file.")
    }
    try OutputGuard(data: data, reading: reading, resources: [embedding]).check([output, report])
    return try RowFile(path: output)
  }

  /// The rows with their topics. A column that was called `topic` makes way, so that training reads the new one.
  private func staged(
    _ input: UnlabeledRows, topics: [Int], as format: RowFile, at path: String, in context: WorkflowContext
  )
    throws -> AtomicFile
  {
    let rows = input.rows
    let textKey = rows.first(where: \.hasText).flatMap { row in
      row.columns.first { $0.value == row.text }?.name
    }
    let names = Set(rows.lazy.flatMap(\.fields).map(\.key))
    let taken = names.filter { $0.lowercased() == "topic" }
    let spare = sequence(first: "previous_topic") { "previous_" + $0 }.first { !names.contains($0) } ?? ""
    if let old = taken.min() { context.note("The column \(old.quoted()) is written as \(spare.quoted()).") }
    let file = try AtomicFile(path: path)
    _ = try format.write(rows, to: { try file.append($0) }) { row in
      let own = rows[row].record.map { field -> JSONValue.Member in
        if taken.contains(field.key) { return JSONValue.Member(spare, field.value) }
        // A table that had no header gets one.
        guard Int(field.key) != nil, input.textColumns.isEmpty else { return field }
        let isText = field.key == textKey
        return JSONValue.Member(isText ? "text" : "column_" + field.key, field.value)
      }
      return own + [JSONValue.Member("topic", JSONValue(topics[row]))]
    }
    return file
  }
}
