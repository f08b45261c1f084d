import Glossa

/// Lays a comparison out as one page: the verdict, the examples that changed, and the change by label.
struct ComparisonPage {
  let report: ComparisonReport
  private var comparison: Comparison { report.comparison }

  var document: HTML {
    let frame = PageFrame(
      kind: "Glossa comparison", title: report.title,
      subtitle: "Measured on \(report.source): \(comparison.new.size)", style: Self.style)
    return frame.document(summary: summary, sections: [examples, labels].compactMap { $0 })
  }

  private var summary: HTML {
    let mood = !comparison.isSignificant ? "shade" : comparison.difference.value > 0 ? "good" : "bad"
    let warnings: [HTML] = [("old", comparison.old), ("new", comparison.new)].compactMap { name, scorecard in
      scorecard.unknownLabelWarning.map { "<p class=\"banner bad\">For the \(name) model, \($0).</p>" }
    }
    return """
      <section id="summary"><div class="figures">\(each: comparison.new.keyFigures.compactMap(card))</div>
      <p class="banner \(mood)">\(comparison.verdict)</p>\(each: warnings)</section>
      """
  }

  /// The new model's figure, and how far it is from the old one's.
  private func card(for figure: Scorecard.Figure) -> HTML? {
    let metric = figure.metric
    guard let before = comparison.old[metric]?.value else { return nil }
    let change = figure.estimate.value - before
    return """
      <div class="card figure"><span>\(comparison.new.title(of: metric))</span>\
      <strong>\(metric.formatted(figure.estimate.value))</strong>\
      <small><b class="change \(Self.mood(ofGain: metric.prefersLower ? -change : change))">\
      \(metric.formatted(change: change))</b> from \(metric.formatted(before))</small></div>
      """
  }

  private var examples: PageFrame.Section {
    let fixed = column(
      "Fixed", mood: "good", comparison.pairs.fixed, of: comparison.fixedCount, wrong: report.oldModel)
    let broken = column(
      "Broken", mood: "bad", comparison.pairs.broken, of: comparison.brokenCount, wrong: report.newModel)
    var introduction =
      "Only the new model gets a fixed example wholly right, and only the old one a broken example."
    if comparison.new.tokens != nil {
      introduction += " Where they differ, blue marks what is right, and orange what is wrong."
    } else if report.newModel is any Explainable {
      introduction += " Orange words spoke for the wrong answer, and blue words against it."
    }
    return PageFrame.Section(
      id: "examples", title: "Fixed and broken", introduction: introduction,
      content: "<div class=\"pair changes\">\(fixed)\(broken)</div>")
  }

  /// - Parameter wrong: The model that gets these examples wrong.
  private func column(
    _ title: String, mood: String, _ changes: [Comparison.Change], of total: Int, wrong: (any StoredModel)?
  ) -> HTML {
    let model = wrong as? any Explainable
    let items = Parallel.map(changes.count) { index in
      let change = changes[index]
      let mistake = change.isFixed ? change.old : change.new
      return ExampleView(mistake, influences: model?.influences(on: mistake) ?? []).asChange(
        isFixed: change.isFixed)
    }
    let count = total.counted(comparison.new.subject.exampleNoun)
    let caption = total > changes.count ? "the first \(changes.count) of \(count)" : count
    return """
      <div class="card \(mood)" id="\(title.lowercased())"><h3>\(title) <small>\(caption)</small></h3>
      \(PageFrame.folding(items))</div>
      """
  }

  private var labels: PageFrame.Section? {
    let changes = comparison.labelChanges
    guard !changes.isEmpty else { return nil }
    let noun = comparison.new.subject.noun
    func cell(_ value: Double, _ text: String, mood: String = "") -> HTML {
      "<td class=\"number \(mood)\" data-value=\"\(value, places: 6)\">\(text)</td>"
    }
    let rows: [HTML] = changes.map { old, new in
      let gain = new.f1 - old.f1
      let cells = [
        cell(old.f1, old.f1.asPercentage), cell(new.f1, new.f1.asPercentage),
        cell(gain, gain.asPoints, mood: "change " + Self.mood(ofGain: gain)),
        cell(Double(new.support), new.support.grouped),
      ]
      return "<tr data-name=\"\(new.label)\"><td class=\"text\">\(new.label)</td>\(each: cells)</tr>\n"
    }
    let headings: [HTML] = [noun.asSentenceStart, "Old F1", "New F1", "Change", "Support"].enumerated().map {
      let order: HTML? = $0 == 3 ? " aria-sort=\"ascending\"" : nil
      return "<th class=\"\($0 == 0 ? "text" : "number")\"\(order)><button>\($1)</button></th>"
    }
    return PageFrame.Section(
      id: "labels", title: "By \(noun)",
      introduction: "The largest loss of F1 comes first, in points. Select a heading to sort.",
      content: """
        <div class="card list">\(PageFrame.filter(count: rows.count, noun: noun))<div class="scroll">
        <table class="sortable"><thead><tr>\(each: headings)</tr></thead><tbody>\(each: rows)</tbody></table>
        </div></div>
        """)
  }

  /// A change too small to show is neither good nor bad.
  private static func mood(ofGain gain: Double) -> String {
    abs(gain) < 0.0005 ? "shade" : gain > 0 ? "good" : "bad"
  }

  private static let style: HTML = """
    .change { color: var(--hue-ink); font-weight: 600; }
    .changes { align-items: start; }
    .changes > .card { border-top: 3px solid var(--hue); }
    .changes h3 { margin-bottom: 10px; color: var(--hue-ink); font-size: 17px; }
    .changes h3 small { margin-left: 4px; font-weight: 400; }
    .changes .tagged { grid-template-columns: 40px 1fr; }

    """
}
