import Glossa
import GlossaAnalyzers
import GlossaCorpora

struct SearchCommand: Command {
  static let help = CommandHelp(
    name: "search", summary: "Find the rows that have any form of some words.",
    discussion: """
      English and Spanish rows match by lemma, so that "sing" finds "sang"; rows in other languages match the \
      words as written, in any letter case. Rows with more of the words come first.
      """,
    examples: [
      "glossa search sing --input reviews.json",
      "glossa search \"mala película\" --input reviews.json --top 5",
      "glossa search refund --input tickets.csv -o refunds.csv",
    ])

  @Argument("QUERY", help: "The words to find.") var query = ""
  @OptionGroup("Options") var input = TextInput()
  @Option("--top", "K", help: "Give only the K best rows.", limits: 1...Double.infinity) var top: Int? = nil
  @OptionGroup("Options") var output = AnswerOutput()
  @OptionGroup("Language") var languages = LanguageOptions()

  /// A row and its place in the input, from 1.
  private typealias Hit = LemmaSearch<(number: Int, data: DataRow)>.Hit

  func run(console: Console) throws {
    guard input.path == nil || input.texts.isEmpty else {
      throw usageError("the query must be one argument", remedy: "Put quotes around its words.")
    }
    let form = try output.form(sparing: [input.path], console: console)
    var analyzer = try languages.analyzer(parts: .lemmas, markup: input.data.markup)
    analyzer.hypothesisCount = 1
    var search = try LemmaSearch<(number: Int, data: DataRow)>(query: query, analyzer: analyzer)
    let rows = try input.open(console: console)
    try rows.forEachBatch(console: console) { batch in
      search.add(Array(zip((search.rowCount + 1)..., batch)), text: \.data.text)
    }
    let all = search.hits
    let hits = Array(all.prefix(top ?? .max))
    try console.redirecting(to: output.path) {
      switch form {
      case .json: for hit in hits { console.print(json: hit.row.data.json(json(hit))) }
      case .text: for hit in hits { console.print(line(hit, markup: analyzer.markup, console: console)) }
      case .csv, .tsv:
        var table = AnswerTable(columns: rows.columns, form: form, hasErrors: false)
        table.start(answerColumns: ["language", "score"], firstRows: hits.map(\.row.data), console: console)
        for hit in hits {
          table.write(hit.row.data, answers: [hit.language, hit.score.fixed(4)], console: console)
        }
      }
    }
    console.note("Found \(query.quoted()) in \(all.count.grouped) of \(search.rowCount.counted("row")).")
  }

  private func json(_ hit: Hit) -> JSONValue {
    var offsets = CodePointOffsets(in: hit.text)
    return [
      "row": JSONValue(hit.row.number), "text": JSONValue(hit.text), "language": JSONValue(hit.language),
      "score": JSONValue(Float(hit.score)),
      "matches": .array(
        hit.ranges.map { JSONValue(piece: String(hit.text.unicodeScalars[$0]), at: offsets.range($0)) }),
      "columns": .object(hit.row.data.fields),
    ]
  }

  /// The row's id or number, and its text with the matches in colour or in brackets.
  private func line(_ hit: Hit, markup: Markup, console: Console) -> StyledText {
    let scalars = hit.text.unicodeScalars
    func part(_ range: Range<String.Index>) -> String { markup.plainText(of: String(scalars[range])) }
    var line: StyledText = "\(hit.row.data.id ?? "row \(hit.row.number)", .faint)  \(hit.language, .cyan)  "
    var position = scalars.startIndex
    for range in hit.ranges {
      line += StyledText(part(position..<range.lowerBound))
      line += console.showsColor ? "\(part(range), .yellow, .bold)" : "[\(part(range))]"
      position = range.upperBound
    }
    return "\(line)\(part(position..<scalars.endIndex))"
  }
}
