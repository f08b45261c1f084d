import Glossa

extension Comparison: CustomStringConvertible {
  /// The verdict, the changes overall and by label, and some examples, laid out for a terminal.
  public var description: String { passages().plainText }

  /// The same summary as Markdown, for a pull request.
  public var markdown: String { passages().markdown + "\n" }

  /// A written summary, which lists every label only if `allLabels` is set or they are few.
  package func passages(allLabels: Bool = false) -> [Passage] {
    [.paragraph(verdict), .table(overall)] + labelPassages(inFull: allLabels)
      + examplePassages("Broken", pairs.broken, of: brokenCount)
      + examplePassages("Fixed", pairs.fixed, of: fixedCount)
  }

  /// Whether the new model is better, by how much, and how sure that is.
  var verdict: String {
    let judgement =
      !isSignificant ? "not clearly better or worse" : difference.value > 0 ? "better" : "worse"
    let chance = pValue < 0.001 ? "p < 0.001" : "p = \(pValue.fixed(3))"
    return
      "The new model is \(judgement): \(new.headline.metric.phrase) changes by \(difference.pointsText). "
      + "It fixes \(fixedCount.counted(new.subject.exampleNoun)) and breaks \(brokenCount.grouped) "
      + "(\(chance), \(pairs.testName))."
  }

  private var overall: TextTable {
    let rows = new.keyFigures.compactMap { figure -> [String]? in
      guard let before = old[figure.metric]?.value else { return nil }
      let (metric, after) = (figure.metric, figure.estimate.value)
      let change = metric.formatted(change: after - before)
      return [new.title(of: metric), metric.formatted(before), metric.formatted(after), change]
    }
    return TextTable(header: ["Metric", "Old", "New", "Change"], rows: rows)
  }

  private func labelPassages(inFull: Bool) -> [Passage] {
    let (all, noun) = (labelChanges, new.subject.noun)
    let isShortened = !inFull && all.count > Scorecard.labelLimit
    let moved = all.filter { $0.old.f1 != $0.new.f1 }
    let half = Scorecard.shortListLength / 2
    let shown = isShortened ? Array(moved.prefix(half) + moved.dropFirst(half).suffix(half)) : all
    guard !shown.isEmpty else { return [] }
    let rows = shown.map { old, new in
      [new.label, old.f1.asPercentage, new.f1.asPercentage, (new.f1 - old.f1).asPoints, new.support.grouped]
    }
    return [
      .heading(isShortened ? "The largest changes among \(all.count.counted(noun))" : "By \(noun)"),
      .table(TextTable(header: [noun.asSentenceStart, "Old F1", "New F1", "Change", "Support"], rows: rows)),
    ]
  }

  private func examplePassages(_ heading: String, _ changes: [Change], of total: Int) -> [Passage] {
    let shown = changes.prefix(5)
    guard !shown.isEmpty else { return [] }
    let table = TextTable(
      mistakes: shown.map { $0.isFixed ? $0.old : $0.new },
      answeredBy: shown[0].isFixed ? "Old model" : "New model")
    return [
      .heading(heading + (total > shown.count ? " (the first \(shown.count) of \(total.grouped))" : "")),
      .table(table),
    ]
  }
}

extension Metric {
  /// A difference in this metric, with its sign: in points, unless the metric is no rate.
  func formatted(change: Double) -> String { isPercentage ? change.asPoints : change.signed(3) }
}
