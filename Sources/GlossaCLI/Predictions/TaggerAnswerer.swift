import Glossa
import GlossaCorpora

/// Prints a tagger's or a gazetteer's predictions.
struct TaggerAnswerer: Answerer {
  private let tagger: any Tagger
  private let spanLabels: [String]
  private let override: Gazetteer?
  private let cutter: RowCutter
  private let options: PredictionOptions
  private let form: AnswerForm
  private var table: AnswerTable

  init(
    file: ModelFile, options: PredictionOptions, markup: Markup?, form: AnswerForm, table: AnswerTable,
    console: Console
  ) throws {
    if file.kind == "gazetteer" { try options.refuse(["--top", "--explain"], for: file) }
    tagger = try file.tagger()
    let scheme = tagger.scheme
    spanLabels = Set(file.labels.compactMap { scheme.meaning(of: $0)?.label }).sorted()
    override = try options.gazetteerPath.map { try Gazetteer(modelOrTermsAt: $0, console: console) }
    cutter = RowCutter(
      rules: (tagger as? WordTagger)?.rules ?? .possessives, markup: markup,
      isPretokenized: options.isPretokenized)
    (self.options, self.form, self.table) = (options, form, table)
  }

  mutating func answer(_ rows: [DataRow], console: Console) {
    if form == .json { return console.printJSON(of: rows) { [self] in results(for: $0).map(\.json) } }
    let answers = Parallel.mapBlocks(of: rows.count, size: 64) { [self] in results(for: rows[$0]) }.joined()
    if form != .text { table.start(answerColumns: columnNames, firstRows: rows, console: console) }
    for (row, answer) in zip(rows, answers) {
      guard form != .text else {
        console.print(row, answer: answer.line(for: console))
        if row.error == nil { answer.printDetails(to: console) }
        continue
      }
      let lines = answer.cells
      for cells in lines.isEmpty ? [columnNames.map { _ in "" }] : lines {
        table.write(row, answers: cells, console: console)
      }
    }
  }

  mutating func finish(console: Console) {
    if form == .csv || form == .tsv {
      table.start(answerColumns: columnNames, firstRows: [], console: console)
    }
  }

  private var columnNames: [String] {
    (tagger.scheme.marksSpans
      ? ["span", "start", "end", "predicted_label"] : ["token", "start", "end", "predicted_tag"])
      + ["probability"] + (options.top == nil ? [] : ["alternatives"])
      + (options.explains ? ["features_for", "features_against"] : [])
  }

  private func results(for rows: ArraySlice<DataRow>) -> [TaggerAnswer] {
    let texts = rows.map(cutter.segments(of:))
    let model = tagger as? WordTagger
    let predictions =
      model?.predictions(for: texts) ?? texts.compactMap { (tagger as? Gazetteer)?.prediction(for: $0) }
    return predictions.map { original in
      let kept = options.threshold.map(original.droppingSpans(below:)) ?? original
      return TaggerAnswer(
        prediction: override.map(kept.overridden(by:)) ?? kept, spanLabels: spanLabels,
        threshold: options.threshold ?? 0,
        hypotheses: options.top.flatMap { model?.hypotheses(for: original, maximumCount: $0) },
        explanations: options.explains ? model?.explanations(for: original) : nil)
    }
  }
}

/// Cuts rows into sentences and tokens, unless they come with tokens of their own.
struct RowCutter {
  let rules: TokenizationRules
  /// Nil reads HTML where there is some.
  let markup: Markup?
  let isPretokenized: Bool

  func segments(of row: DataRow) -> SegmentedText {
    if let given = row.givenSegments { return given }
    return isPretokenized
      ? SegmentedText(cuttingAtSpaces: row.text)
      : SegmentedText(row.text, markup: markup ?? .html, rules: rules)
  }
}

extension ModelFile {
  /// The word tagger or gazetteer that this file holds.
  func tagger() throws -> any Tagger {
    try kind == "gazetteer" ? Gazetteer(file: self) : WordTagger(file: self)
  }
}

extension DataRow {
  /// The row cut as its file cuts it, if it comes with tokens.
  var givenSegments: SegmentedText? {
    guard let tokens else { return nil }
    return tokenRanges.flatMap { SegmentedText(text, tokens: tokens, at: $0) }
      ?? SegmentedText(tokens: tokens)
  }
}

extension Console {
  /// Prints a line of JSON for each row. Blocks of rows are answered and written out on every core.
  func printJSON(of rows: [DataRow], answers: (ArraySlice<DataRow>) -> [JSONValue]) {
    let blocks = Parallel.mapBlocks(of: rows.count, size: 64) { block in
      zip(rows[block], answers(rows[block])).reduce(into: [UInt8]()) { bytes, pair in
        pair.0.json(pair.1).write(to: &bytes)
        bytes.append(0x0A)
      }
    }
    for block in blocks { write(block) }
  }

  /// Prints a row's one line: its id if it has one, and then its answer or its error.
  func print(_ row: DataRow, answer: StyledText) {
    let gap: StyledText = isTerminal ? "  " : "\t"
    let start: StyledText = row.id.map { "\($0, .faint)\(gap)" } ?? ""
    print(row.error.map { "\(start)\("(error)", .red)\(gap)\($0.message.withFlags)" } ?? "\(start)\(answer)")
  }
}

extension JSONValue {
  /// An object with a piece of a text, its offsets in code points, and then `more`.
  init(piece text: String, at range: Range<Int>, _ more: KeyValuePairs<String, JSONValue> = [:]) {
    var members: [Member] = []
    members.reserveCapacity(3 + more.count)
    members.append(Member("text", .string(text)))
    members.append(Member("start", JSONValue(range.lowerBound)))
    members.append(Member("end", JSONValue(range.upperBound)))
    for (key, value) in more { members.append(Member(key, value)) }
    self = .object(members)
  }
}
