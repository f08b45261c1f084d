import Glossa

extension ReportPage {
  var confidence: Section? {
    let calibration = scorecard.calibration
    guard calibration.answerCount > 0 else { return nil }
    return Section(
      id: "confidence", title: "Confidence",
      introduction:
        "Whether the probabilities of the \(scorecard.subject.answers) mean what they say, and what "
        + "withholding the less probable answers would gain.",
      content: "<div class=\"pair\">\(reliability(calibration))\(thresholds(calibration))</div>")
  }

  var studies: Section? {
    let folds: HTML? =
      report.crossValidation.isEmpty
      ? nil : "<div class=\"card\"><h3>Cross-validation</h3>\(report.crossValidation.html)</div>"
    let curve = report.learningCurve.map(learningCurve)
    guard folds != nil || curve != nil else { return nil }
    return Section(
      id: "training", title: "Training data",
      introduction: "How the score depends on the examples trained on.",
      content: "<div class=\"pair\">\(curve)\(folds)</div>")
  }

  private func reliability(_ calibration: Calibration) -> HTML {
    let chart = Chart(x: .probabilities("Predicted probability"), y: .percentages("Share right"))
    let bins = calibration.bins
    let width = 1 / Double(bins.count)
    let bars = bins.enumerated().map {
      chart.bar(from: Double($0) * width, width: width, height: $1.count.share(of: calibration.answerCount))
    }
    let filled = bins.filter { $0.count > 0 }
    let dots = filled.map { bin in
      chart.dot(
        at: bin.meanProbability, bin.accuracy,
        title: "\(bin.count.counted("answer")) near \(bin.meanProbability.fixed(2)): "
          + "\(bin.accuracy.value.asPercentage) right")
    }
    let marks = bars + [chart.line([(0, 0), (1, 1)], style: "guide")] + dots
    return """
      <div class="card"><h3>Calibration</h3>
      <p class="legend"><span class="first">Share right, with its 95% interval</span>\
      <span class="shade">Share of answers</span></p>\(chart.html(marks))
      <p class="note">On the dashed line, answers given a probability of 0.8 are right 80% of the time. \
      Below it the model is too sure of itself, and above it too modest. \
      The mean gap, weighted by answers, is \(calibration.expectedError, places: 3).</p></div>
      """
  }

  private func thresholds(_ calibration: Calibration) -> HTML {
    let chart = Chart(x: .probabilities("Threshold"), y: .percentages("Share"))
    let points = calibration.operatingPoints.enumerated().filter { $0.offset % 5 == 0 }.map(\.element)
    let lines = [
      chart.line(points.map { ($0.threshold, $0.coverage) }, style: "second"),
      chart.line(points.map { ($0.threshold, $0.precision.value) }, style: "first"),
    ]
    let wanted = Set([0.9, 0.95, 0.99] + [report.wantedPrecision].compactMap { $0 }).sorted()
    let rows = wanted.map { precision in
      let point = calibration.operatingPoint(forPrecision: precision)
      return [
        precision.asPercentage, point?.threshold.fixed(3) ?? "out of reach",
        point?.coverage.asPercentage ?? "–",
      ]
    }
    let table = TextTable(header: ["For a precision of", "Threshold", "Coverage"], rows: rows)
    return """
      <div class="card"><h3>Precision and coverage</h3>
      <p class="legend"><span class="first">Precision: answers that are right</span>\
      <span class="second">Coverage: answers kept</span></p>\(chart.html(lines))\(table.html)</div>
      """
  }

  private func learningCurve(_ curve: LearningCurve) -> HTML {
    let estimates = curve.points.map(\.scorecard.headline.estimate)
    let lowest = estimates.map { $0.interval?.lowerBound ?? $0.value }.min() ?? 0
    let chart = Chart(
      x: .steps("Training examples", names: curve.points.map(\.trainingCount.grouped)),
      y: .percentages(curve.metric.title, from: lowest))
    let dots = curve.points.enumerated().map {
      chart.dot(at: Double($0), $1.scorecard.headline.estimate, title: $1.scorecard.headline.description)
    }
    let line = chart.line(estimates.enumerated().map { (Double($0), $1.value) }, style: "first")
    return """
      <div class="card"><h3>Learning curve</h3>\(chart.html([line] + dots))
      <p class="note">\(curve.advice)</p></div>
      """
  }
}
