import Glossa

extension Evaluation {
  /// The scorecard, laid out for a terminal.
  public var description: String { scorecard.description }
}

extension Scorecard: CustomStringConvertible {
  /// The figures, the scores by label and the confusions, laid out for a terminal.
  public var description: String { passages().plainText }

  /// The most labels that a summary lists in full. Past it, it shows the weakest.
  static let labelLimit = 30
  static let shortListLength = 12

  /// A written summary.
  ///
  /// - Parameter allLabels: Whether to list every label and confusion, however many there are.
  package func passages(allLabels: Bool = false) -> [Passage] {
    var passages = overview
    if subject != .lemma { passages += scorePassages(of: confusion, noun: subject.noun, inFull: allLabels) }
    if subject == .span, let tokens {
      passages += scorePassages(of: tokens.confusion, noun: "tag", inFull: allLabels)
    }
    if let slots { passages += scorePassages(of: slots.confusion, noun: "slot", inFull: allLabels) }
    return passages + confusionPassages(inFull: allLabels)
  }

  /// The key figures with their intervals, and the notes on them.
  package var overview: [Passage] {
    let rows = keyFigures.map {
      [title(of: $0.metric), $0.metric.formatted($0.estimate.value), $0.intervalText]
    }
    return [.table(TextTable(header: ["Metric", "Value", "95% interval"], rows: rows))]
      + (notes.isEmpty ? [] : [.paragraph(notes.joined(separator: " "))])
  }

  private func scorePassages(of confusion: ConfusionMatrix, noun: String, inFull: Bool) -> [Passage] {
    let scores = confusion.scores
    guard !scores.isEmpty else { return [] }
    let isShortened = !inFull && scores.count > Self.labelLimit
    let shown = isShortened ? Array(scores.weakestFirst.prefix(Self.shortListLength)) : scores
    let rates: [(LabelScore) -> Double] = [\.precision, \.recall, \.f1]
    var table = TextTable(shown, noun: noun)
    table.rows += [
      ["Macro average"] + rates.map { scores.macroAverage($0).asPercentage } + [""],
      ["Weighted average"] + rates.map { scores.weightedAverage($0).asPercentage } + [""],
    ]
    let heading = isShortened ? "The \(shown.count) weakest of \(scores.count.counted(noun))" : "By \(noun)"
    return [.heading(heading), .table(table)]
  }

  func confusionPassages(inFull: Bool) -> [Passage] {
    let mistakes = confusion.mistakes
    guard !mistakes.isEmpty else { return [] }
    if subject != .lemma, let grid = confusion.grid {
      return [.heading("Confusion matrix (rows are true, columns predicted)"), .table(grid)]
    }
    let shown = inFull ? mistakes[...] : mistakes.prefix(Self.shortListLength)
    let rows = shown.map { [$0.cell.actualName, $0.cell.predictedName, $0.count.grouped] }
    let heading =
      shown.count < mistakes.count
      ? "The \(shown.count) commonest of \(mistakes.count.counted("kind")) of confusion" : "Confusions"
    return [
      .heading(heading),
      .table(TextTable(header: ["True", "Predicted", "Count"], rows: rows, textColumns: 2)),
    ]
  }
}

extension TextTable {
  /// A row for each score.
  init(_ scores: [LabelScore], noun: String) {
    let rows = scores.map {
      [$0.label, $0.precision.asPercentage, $0.recall.asPercentage, $0.f1.asPercentage, $0.support.grouped]
    }
    self.init(header: [noun.asSentenceStart, "Precision", "Recall", "F1", "Support"], rows: rows)
  }
}

extension ConfusionMatrix.Cell {
  /// What stands for the side of a missed or spurious answer that has no label.
  static let noLabel = "(none)"

  var actualName: String { actual ?? Self.noLabel }
  var predictedName: String { predicted ?? Self.noLabel }
}

extension ConfusionMatrix {
  /// The labels of the rows and columns, with `nil` last if some answer was missed or spurious.
  var axis: [String?] { scores.map(\.label) + (hasUnpairedAnswers ? [nil] : []) }

  /// The whole matrix, if it fits a terminal: with named columns, or else with numbered ones.
  fileprivate var grid: TextTable? {
    let axis = axis
    guard axis.count <= 20 else { return nil }
    let names = axis.map { $0 ?? Cell.noLabel }
    let numbers = axis.indices.map { String($0 + 1) }
    let counts = axis.map { actual in
      axis.map { self[actual: actual, predicted: $0] }.map { $0 == 0 ? "·" : String($0) }
    }
    let numbered = zip(numbers, names).map {
      ($0.count < numbers[axis.count - 1].count ? " " : "") + $0 + " " + $1
    }
    return [(names, names), (numbers, numbered)]
      .map { columns, rows in TextTable(header: [""] + columns, rows: zip(rows, counts).map { [$0] + $1 }) }
      .first { $0.lines.allSatisfy { $0.displayWidth <= 106 } }
  }
}
