import Glossa
import GlossaCorpora

/// Prints a classifier's predictions.
struct ClassifierAnswerer: Answerer {
  private let classifier: TextClassifier
  private let top: Int?
  private let explains: Bool
  private let form: AnswerForm
  private var table: AnswerTable

  init(file: ModelFile, options: PredictionOptions, form: AnswerForm, table: AnswerTable) throws {
    var classifier = try TextClassifier(file: file)
    if let threshold = options.threshold { classifier.threshold = threshold }
    self.classifier = classifier
    (top, explains) = (options.top.map { min($0, file.labels.count) }, options.explains)
    (self.form, self.table) = (form, table)
  }

  mutating func answer(_ rows: [DataRow], console: Console) {
    let classifier = classifier
    let predictions = classifier.predictions(for: rows.map(\.text))
    let explanations =
      explains ? Parallel.map(rows.count) { classifier.explanation(for: rows[$0].text) } : nil
    switch form {
    case .json:
      console.printJSON(of: rows) { [self] block in
        block.indices.map { json(predictions[$0], explanations?[$0], in: block[$0].text) }
      }
    case .csv, .tsv:
      table.start(answerColumns: columnNames, firstRows: rows, console: console)
      for index in rows.indices {
        table.write(rows[index], answers: cells(predictions[index], explanations?[index]), console: console)
      }
    default:
      let isTerminal = console.isTerminal
      let lines = Parallel.mapBlocks(of: rows.count, size: 128) { [self] block in
        block.map { line(predictions[$0], for: rows[$0], isTerminal: isTerminal) }
      }
      for (index, line) in lines.joined().enumerated() {
        console.print(line)
        if rows[index].error == nil { explanations?[index].print(text: rows[index].text, to: console) }
      }
    }
  }

  mutating func finish(console: Console) {
    if form == .csv || form == .tsv {
      table.start(answerColumns: columnNames, firstRows: [], console: console)
    }
  }

  private func json(_ prediction: Prediction, _ explanation: Explanation?, in text: String) -> JSONValue {
    let labels = classifier.labels
    let probabilities = prediction.rankedIndices(count: top ?? .max).map {
      JSONValue.Member(labels[$0], JSONValue(prediction.distribution[$0]))
    }
    var json: JSONValue = [
      "label": JSONValue(prediction.label),
      "probability": JSONValue(prediction.distribution[prediction.bestIndex]),
      "probabilities": .object(probabilities), "known_feature_count": JSONValue(prediction.knownFeatureCount),
    ]
    if classifier.isMultiLabel { json["labels"] = JSONValue(prediction.labels) }
    if let explanation { json["explanation"] = explanation.json(in: text) }
    return json
  }

  private var columnNames: [String] {
    let runnersUp = (1..<(top ?? 1)).flatMap { ["predicted_label_\($0 + 1)", "probability_\($0 + 1)"] }
    return ["predicted_label", "probability"] + runnersUp
      + (classifier.isMultiLabel ? ["predicted_labels"] : [])
      + ["known_feature_count"] + (explains ? ["words_for", "words_against"] : [])
  }

  private func cells(_ prediction: Prediction, _ explanation: Explanation?) -> [String] {
    var cells = prediction.hypotheses(maximumCount: top ?? 1).flatMap { [$0.label, $0.probability.fixed(4)] }
    cells[0] = prediction.label ?? ""
    if classifier.isMultiLabel { cells.append(prediction.labels.joined(separator: ", ")) }
    cells.append(String(prediction.knownFeatureCount))
    guard let explanation else { return cells }
    return cells
      + [1.0, -1.0].map { explanation.strongestWords(sign: $0).map(\.text).joined(separator: ", ") }
  }

  /// One line: for people on a terminal, and with tabs between its fields anywhere else.
  private func line(_ prediction: Prediction, for row: DataRow, isTerminal: Bool) -> StyledText {
    let gap: StyledText = isTerminal ? "  " : "\t"
    var line: StyledText = row.id.map { "\($0, .faint)\(gap)" } ?? ""
    if let error = row.error { return "\(line)\("(error)", .red)\(gap)\(error.message.withFlags)" }
    let given = classifier.isMultiLabel && top == nil ? prediction.labelsIgnoringThreshold : nil
    var shown = prediction.hypotheses(maximumCount: given == nil ? top ?? 1 : .max)
    if let given { shown.removeAll { !given.contains($0.label) } }
    for (rank, hypothesis) in shown.enumerated() {
      let abstains = rank == 0 && prediction.label == nil
      let name = abstains ? "(unsure: \(hypothesis.label))" : hypothesis.label
      let share = isTerminal ? hypothesis.probability.asPercentage : hypothesis.probability.fixed(4)
      line +=
        "\(rank > 0 ? gap : "")\(StyledText(name, styles: abstains ? [.yellow] : rank == 0 ? [.bold] : []))"
      line += isTerminal ? " \(share)" : "\t\(share)"
    }
    if prediction.knownFeatureCount == 0 { line += "\(gap)\("(no known features)", .yellow)" }
    if isTerminal, !explains { line += "\(gap)\(row.text.quoted(), .faint)" }
    return line
  }
}
