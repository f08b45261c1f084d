import Glossa
import GlossaCorpora

/// Prints a lemmatizer's lemmas.
struct LemmatizerAnswerer: Answerer {
  private let lemmatizer: Lemmatizer
  private let cutter: RowCutter
  private let form: AnswerForm
  private var table: AnswerTable

  private static let columnNames = ["token", "start", "end", "predicted_lemma"]

  init(file: ModelFile, options: PredictionOptions, markup: Markup?, form: AnswerForm, table: AnswerTable)
    throws
  {
    try options.refuse(["--top", "--threshold", "--explain", "--gazetteer"], for: file)
    lemmatizer = try Lemmatizer(file: file)
    cutter = RowCutter(rules: lemmatizer.rules, markup: markup, isPretokenized: options.isPretokenized)
    (self.form, self.table) = (form, table)
  }

  mutating func answer(_ rows: [DataRow], console: Console) {
    let answers = Parallel.map(rows.count) { [lemmatizer, cutter] index in
      let text = cutter.segments(of: rows[index])
      var offsets = CodePointOffsets(in: text.text)
      return lemmatizer.tokens(in: text).map {
        (text: $0.text, range: offsets.range($0.range), lemma: $0.lemma)
      }
    }
    if form == .csv || form == .tsv {
      table.start(answerColumns: Self.columnNames, firstRows: rows, console: console)
    }
    for (row, tokens) in zip(rows, answers) {
      switch form {
      case .json:
        console.print(
          json: row.json([
            "tokens": .array(
              tokens.map { JSONValue(piece: $0.text, at: $0.range, ["lemma": JSONValue($0.lemma)]) })
          ]))
      case .csv, .tsv:
        let lines = tokens.map {
          [$0.text, String($0.range.lowerBound), String($0.range.upperBound), $0.lemma]
        }
        for cells in lines.isEmpty ? [["", "", "", ""]] : lines {
          table.write(row, answers: cells, console: console)
        }
      case .text: console.print(row, answer: StyledText(tokens.map(\.lemma).joined(separator: " ")))
      }
    }
  }

  mutating func finish(console: Console) {
    if form == .csv || form == .tsv {
      table.start(answerColumns: Self.columnNames, firstRows: [], console: console)
    }
  }
}
