import Glossa
import GlossaEvaluation

/// Lays drift out as one self-contained page: the verdict, what is new, and each label before and now.
package struct DriftPage {
  private let drift: Drift
  private let frame: PageFrame
  private let advice: String?

  /// - Parameters:
  ///   - title: The model's name.
  ///   - source: The new texts, in words.
  package init(_ drift: Drift, title: String, source: String, spelling: Message.Spelling) {
    self.drift = drift
    advice = drift.advice?.spelled(by: spelling)
    let subtitle =
      "\(drift.textCount.counted(drift.noun)) of \(source), beside \(drift.referenceCount.grouped) of the reference"
    frame = PageFrame(kind: "Glossa drift", title: title, subtitle: subtitle, style: Self.style)
  }

  package var html: String {
    let findings: [PageFrame.Section] = drift.findings(limit: .max).filter { $0.id != "shifts" }.map {
      let content: HTML = $0.id == "topics" ? topics : "<div class=\"card scroll\">\($0.table.html)</div>"
      return PageFrame.Section(id: $0.id, title: $0.title, introduction: $0.introduction, content: content)
    }
    return frame.document(summary: summary, sections: findings + [labels].compactMap { $0 }).text
  }

  private var summary: HTML {
    func card(_ title: String, _ value: String, _ note: String) -> HTML {
      "<div class=\"card figure\"><span>\(title)</span><strong>\(value)</strong><small>\(note)</small></div>"
    }
    let before =
      drift.referenceAccuracy.map { "held out: " + $0.asPercentage } ?? "by the model's probabilities"
    let cards = [
      card("Drift", drift.isDrifted ? "Found" : "None", drift.pValueText),
      card("Unfamiliar", drift.unfamiliarShare.asPercentage, "of the \(drift.noun)s"),
      card("Estimated " + drift.accuracyName, drift.estimatedAccuracy.asPercentage, before),
      card("Labels that shifted", drift.labelShifts.count.grouped, "of \(drift.labelShares.count.grouped)"),
    ]
    let lines = ([drift.verdict] + drift.remarks).joined(separator: " ")
    let next: HTML? = advice.map { "<p class=\"banner shade\">\($0)</p>" }
    let mood = drift.isDrifted ? "bad" : "good"
    return """
      <section id="summary" class="\(mood)"><div class="figures">\(each: cards)</div>
      <p class="banner \(mood)">\(lines)</p>\(next)</section>
      """
  }

  private var topics: HTML {
    let articles: [HTML] = drift.newTopics.map { topic in
      let chips: [HTML] = topic.keywords.map { "<span class=\"chip\">\($0)</span> " }
      let examples: [HTML] = topic.examples.map { "<li>\($0)</li>" }
      return
        "<article><p>\(each: chips)<small>\(topic.count.counted(drift.noun))</small></p><ul>\(each: examples)</ul></article>"
    }
    return "<div class=\"card\">\(each: articles)</div>"
  }

  private var labels: PageFrame.Section? {
    let shares = drift.labelShares
    guard let largest = shares.map({ max($0.share, $0.referenceShare) }).max(), largest > 0 else {
      return nil
    }
    func cell(_ value: Double, _ text: String, style: String = "") -> HTML {
      "<td class=\"number \(style)\" data-value=\"\(value, places: 6)\">\(text)</td>"
    }
    func bar(_ share: Double, style: String) -> HTML {
      "<i class=\"\(style)\" style=\"width: \(100 * share / largest)%\"></i>"
    }
    let rows: [HTML] = shares.map { shift in
      let points = (shift.change >= 0.0005 ? "+" : "") + (100 * shift.change).fixed(1)
      let cells = [
        cell(shift.referenceShare, shift.referenceShare.asPercentage),
        cell(shift.share, shift.share.asPercentage),
        cell(shift.change, points, style: shift.isSignificant ? "clear bad" : ""),
      ]
      let bars = [bar(shift.referenceShare, style: "shade"), bar(shift.share, style: "first")]
      return """
        <tr data-name="\(shift.label)"><td class="text">\(shift.label)</td>\(each: cells)\
        <td class="bars" data-value="\(shift.share, places: 6)">\(each: bars)</td></tr>

        """
    }
    let headings: [HTML] = ["Label", "Before", "Now", "Change", "Before, and now"].enumerated().map {
      "<th class=\"\((1...3).contains($0) ? "number" : "text")\"><button>\($1)</button></th>"
    }
    return PageFrame.Section(
      id: "labels", title: "Labels",
      introduction:
        "How often the model gives each, the largest change first, in points. Orange marks a change beyond chance.",
      content: """
        <div class="card list">\(PageFrame.filter(count: rows.count, noun: "label"))<div class="scroll">
        <table class="sortable"><thead><tr>\(each: headings)</tr></thead><tbody>\(each: rows)</tbody></table>
        </div></div>
        """)
  }

  private static let style: HTML = """
    #summary .figure:first-child { border-color: var(--hue); box-shadow: 0 0 0 1px var(--hue); }
    #summary .figure:first-child strong { color: var(--hue-ink); }
    #topics ul { margin: 6px 0 0; padding-left: 20px; font-size: 14px; }
    #words .card, #changes .card { max-width: 640px; }
    .clear { color: var(--hue-ink); font-weight: 650; }
    .bars { width: 36%; }
    .bars i { display: block; height: 5px; margin: 2px 0; border-radius: 3px; background: var(--hue); }
    .bars .shade { opacity: .4; }

    """
}
