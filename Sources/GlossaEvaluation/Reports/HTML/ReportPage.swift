import Glossa

/// Lays a report out as one page. All its content is in the markup; the script only sorts and selects.
struct ReportPage {
  typealias Section = PageFrame.Section

  let report: Report
  var scorecard: Scorecard { report.scorecard }

  var document: HTML {
    let sections = [confusions, labels, confidence, mistakes, features, studies, details].compactMap { $0 }
    return PageFrame(
      kind: "Glossa report", title: report.title, subtitle: report.subtitle, style: .figureStyle
    )
    .document(summary: summary, sections: sections)
  }

  private var summary: HTML? {
    guard scorecard.exampleCount > 0 else { return nil }
    let warning: HTML? = scorecard.unknownLabelWarning.map {
      "<p class=\"banner bad\">\($0.asSentenceStart).</p>"
    }
    let verdicts: [HTML] = report.verdicts.map {
      let (style, word) = $0.isMet ? ("good", "Met") : ("bad", "Missed")
      return "<p class=\"banner \(style)\"><b>\(word):</b> \($0.description).</p>"
    }
    return """
      <section id="summary"><div class="figures">\(each: scorecard.keyFigures.map(card))</div>
      <p class="note">\(scorecard.notes.joined(separator: " "))</p>\(warning)\(each: verdicts)
      \(verdict)</section>
      """
  }

  private var verdict: HTML {
    let lines = report.warnings
    let alarms = ["no_better_than_baseline", "overlap", "training_data"]
    let banners: [HTML] = lines.filter { alarms.contains($0.kind) }.map {
      "<p class=\"banner bad\">\($0.message)</p>"
    }
    let rest = [Passage.list(lines.filter { !alarms.contains($0.kind) }.map(\.message))]
    return "\(each: banners)<div class=\"card verdict\"><h3>\(report.verdictTitle)</h3>\(rest.html)</div>"
  }

  private func card(for figure: Scorecard.Figure) -> HTML {
    let (metric, estimate) = (figure.metric, figure.estimate)
    let caption =
      estimate.interval != nil
      ? "95%: " + figure.intervalText
      : metric == .calibrationError
        ? "0 is perfect" : "Mean over \(scorecard.tokens == nil ? "labels" : "tags")"
    return """
      <div class="card figure"><span>\(scorecard.title(of: metric))</span>\
      <strong>\(metric.formatted(estimate.value))</strong><small>\(caption)</small></div>
      """
  }

  private var confusions: Section? {
    guard scorecard.subject != .lemma else {
      let content = scorecard.confusionPassages(inFull: false).html
      return Section(
        id: "confusions", title: "Confusions", introduction: "The commonest wrong lemmas.",
        content: "<div class=\"card\">\(content)</div>")
    }
    guard !scorecard.confusion.cells.isEmpty else { return nil }
    let map = HeatMap(scorecard)
    return Section(id: "confusions", title: "Confusions", introduction: map.introduction, content: map.html)
  }

  private var labels: Section? {
    guard scorecard.subject != .lemma, scorecard.exampleCount > 0 else { return nil }
    let noun = scorecard.subject.noun
    let byTag =
      scorecard.subject == .span ? scorecard.tokens.map { scoreTable($0.confusion, noun: "tag") } : nil
    let bySlot = scorecard.slots.flatMap {
      $0.confusion.cells.isEmpty ? nil : scoreTable($0.confusion, noun: "slot")
    }
    return Section(
      id: "labels", title: "By \(noun)" + (bySlot == nil ? "" : " and slot"),
      introduction:
        "Precision is the share of \(noun.withArticle)'s predictions that were right, and recall the share of "
        + "its true cases that were found. Select a heading to sort.",
      content: "\(scoreTable(scorecard.confusion, noun: noun))\(byTag)\(bySlot)")
  }

  private func scoreTable(_ confusion: ConfusionMatrix, noun: String) -> HTML {
    func rate(_ value: Double) -> HTML {
      """
      <td class="number" data-value="\(value, places: 6)">\
      <span class="bar" style="--value:\(100 * value)%"></span>\(value.asPercentage)</td>
      """
    }
    let scores = confusion.scores.weakestFirst
    let rows: [HTML] = scores.map {
      """
      <tr data-name="\($0.label)"><td class="text">\($0.label)</td>\(rate($0.precision))\(rate($0.recall))\
      \(rate($0.f1))<td class="number" data-value="\($0.support)">\($0.support.grouped)</td></tr>

      """
    }
    let headings: [HTML] = TextTable([], noun: noun).header.enumerated().map {
      let order: HTML? = $1 == "F1" ? " aria-sort=\"ascending\"" : nil
      return "<th class=\"\($0 == 0 ? "text" : "number")\"\(order)><button>\($1)</button></th>"
    }
    return """
      <div class="card list">\(PageFrame.filter(count: scores.count, noun: noun))<div class="scroll">
      <table class="sortable"><thead><tr>\(each: headings)</tr></thead><tbody>\(each: rows)</tbody></table>
      </div></div>
      """
  }

  private var mistakes: Section? {
    let mistakes = scorecard.examples.mistakes
    guard !mistakes.isEmpty else { return nil }
    let model = report.model as? any Explainable
    // A model that has since learned a text holds nearly all its words against the old mistake.
    let influences = Parallel.map(mistakes.count) { index in
      (model?.influences(on: mistakes[index]) ?? []).filter { $0.weight > 0 || !report.isRefitted }
    }
    let items = zip(mistakes, influences).map { ExampleView($0, influences: $1).inFull }
    var introduction =
      "The most confident mistakes come first. They often turn out to be wrong labels in the data."
    if scorecard.tokens != nil || scorecard.slots != nil {
      introduction += " Blue marks what was missed, and orange what was predicted wrongly."
    } else if !influences.joined().isEmpty {
      introduction +=
        report.isRefitted
        ? " Orange words speak for the wrong answer in the saved model, which learned these texts too."
        : " Orange words spoke for the wrong answer, and blue words against it."
    }
    return Section(
      id: "mistakes", title: "Mistakes", introduction: introduction,
      content: "<div class=\"card\">\(PageFrame.folding(items))</div>")
  }
}
