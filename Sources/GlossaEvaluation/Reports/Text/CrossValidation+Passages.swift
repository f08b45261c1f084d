import Glossa

extension CrossValidation {
  package var passages: [Passage] {
    let scorecard = pooled.scorecard
    let rows = zip(folds, headlines).enumerated().map {
      [String($0 + 1), $1.0.exampleCount.grouped, $1.1.asPercentage]
    }
    let header = [
      "Fold", scorecard.subject.exampleNoun.asSentenceStart + "s", scorecard.headline.metric.title,
    ]
    return [
      .heading("Cross-validation"), .table(TextTable(header: header, rows: rows)),
      .paragraph(
        "Over all \(folds.count) folds: \(scorecard.headline). "
          + "The standard deviation between folds is \((100 * standardDeviation).fixed(1)) points."),
    ]
  }
}
