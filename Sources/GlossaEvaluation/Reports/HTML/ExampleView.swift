import Glossa

/// Shows one example: a text with the words that drove its answer, or a sentence with its two sets of tags.
struct ExampleView {
  private let example: JudgedExample
  private let influences: [Influence]
  /// The cell of the confusion matrix that the example illustrates.
  private let focus: ConfusionMatrix.Cell?

  init(_ example: JudgedExample, influences: [Influence] = [], focus: ConfusionMatrix.Cell? = nil) {
    self.example = example
    self.influences = influences
    self.focus = focus
  }

  /// The start of the example and its place, with its labels if the cell in focus does not name them all.
  var inBrief: HTML {
    "<article>\(hasOneAnswer ? nil : labels)\(body(characters: 240, tokens: 24))<small>\(caption)</small></article>"
  }

  /// More of the example, with its labels and the words that counted most.
  var inFull: HTML {
    let excerpt = body(characters: 900, tokens: 80)
    return "<article>\(labels)\(excerpt)\(strongestWords)<small>\(caption)</small></article>\n"
  }

  /// A mistake that only one of two models makes, with the old model's answer and then the new one's.
  func asChange(isFixed: Bool) -> HTML {
    if case .tokens(let tokens, let scheme) = example.content {
      let rows = sentence(
        tokens, scheme: scheme, limit: 60, titles: isFixed ? ("New", "Old") : ("Old", "New"),
        truthIsLast: isFixed)
      return "<article>\(rows)<small>\(place)</small></article>\n"
    }
    let right: HTML = "<b class=\"right\">\(example.truthSummary)</b>"
    let wrong: HTML = "<b class=\"wrong\">\(example.answerSummary)</b>"
    return """
      <article><p class="answer">Old \(isFixed ? wrong : right) new \(isFixed ? right : wrong)</p>\
      \(body(characters: 480, tokens: 60))\(strongestWords)<small>\(place)</small></article>

      """
  }

  private var hasOneAnswer: Bool {
    if case .text(_, isMultiLabel: false) = example.content { true } else { false }
  }

  private var caption: String {
    // Among several answers, the one that the probability belongs to need not be the one in focus.
    let probability = focus == nil || hasOneAnswer ? example.probability : nil
    return [probability.map { "Probability \($0.fixed(3))" } ?? "", place].filter { !$0.isEmpty }.joined(
      separator: " · ")
  }

  private var place: String {
    let parts = [
      example.id.map { "id \($0.truncated(toWidth: 24))" },
      example.location.map { $0.description.split(separator: "/").suffix(2).joined(separator: "/") },
    ]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }

  private var labels: HTML? {
    guard case .text = example.content else { return nil }
    if example.slots != nil, example.hasRightLabels {
      return "<p class=\"answer\">Intent <b>\(example.actual.joined(separator: ", "))</b></p>"
    }
    return """
      <p class="answer">True <b class="right">\(example.truthSummary)</b> \
      predicted <b class="wrong">\(example.answerSummary)</b></p>
      """
  }

  private func body(characters: Int, tokens limit: Int) -> HTML {
    if let slots = example.slots { return ExampleView(slots).body(characters: characters, tokens: limit) }
    return switch example.content {
    case .text(let text, _): "<p dir=\"auto\">\(highlighted(text, limit: characters))</p>"
    case .tokens(let tokens, let scheme): sentence(tokens, scheme: scheme, limit: limit)
    }
  }

  // MARK: Texts

  private func highlighted(_ text: String, limit: Int) -> HTML {
    let end = text.endOfExcerpt(limit: limit)
    let strongest = influences.map { abs($0.weight) }.max() ?? 0
    var pieces: [HTML] = []
    var position = text.startIndex
    for word in influences where abs(word.weight) > strongest / 8 {
      guard word.range.lowerBound >= position, word.range.upperBound <= end else { continue }
      pieces.append("\(text[position..<word.range.lowerBound])\(mark(word, in: text, strongest: strongest))")
      position = word.range.upperBound
    }
    return "\(each: pieces)\(text[position..<end])\(end < text.endIndex ? " …" : "")"
  }

  private func mark(_ word: Influence, in text: String, strongest: Double) -> HTML {
    """
    <mark class="\(word.weight > 0 ? "wrong" : "right")" title="\(word.weight.signed(2))" \
    style="--strength:\(abs(word.weight) / strongest, places: 2)">\(text[word.range].prefix(80))</mark>
    """
  }

  /// The words that drove a long text's answer, which may lie past what is shown of it.
  private var strongestWords: HTML? {
    let text = example.text
    var seen: Set<String> = []
    let words = influences.filter { $0.weight > 0 }.sorted { $0.weight > $1.weight }
      .filter { seen.insert(text[$0.range].lowercased()).inserted }.prefix(8)
    guard text.utf8.count > 400, let strongest = words.first?.weight else { return nil }
    let marks: [HTML] = words.map { "\(mark($0, in: text, strongest: strongest)) " }
    return "<p class=\"answer\">Driven by \(each: marks)</p>"
  }

  // MARK: Sentences

  private func sentence(
    _ tokens: [String], scheme: TagScheme, limit: Int,
    titles: (truth: String, answer: String) = ("True", "Predicted"),
    truthIsLast: Bool = false
  ) -> HTML {
    var (truth, answer) = example.markedSpans
    if !scheme.marksSpans, let focus {
      let position = tokens.indices.first {
        example.actual[$0] == focus.actual && example.predicted[$0] == focus.predicted
      }
      (truth, answer) = example.tokenSpans(at: position.map { [$0] } ?? [])
    }
    let agreed = Set(truth).intersection(answer)
    let inFocus = truth.filter { $0.label == focus?.actual } + answer.filter { $0.label == focus?.predicted }
    let notable = (inFocus + truth + answer).first { agreed.contains($0) == (focus?.isCorrect ?? false) }
    let start = max(0, min((notable?.tokens.lowerBound ?? 0) - limit / 3, tokens.count - limit))
    let window = start..<min(tokens.count, start + limit)
    let lines = [(titles.truth, truth, "right"), (titles.answer, answer, "wrong")].prefix(
      truth == answer ? 1 : 2)
    let rows: [HTML] = lines.map { name, spans, style in
      let marked = line(tokens, in: window, spans: spans) { agreed.contains($0) ? "agreed" : style }
      return "<span>\(name)</span><p dir=\"auto\">\(marked)</p>"
    }
    return "<div class=\"tagged\">\(each: truthIsLast ? rows.reversed() : rows)</div>"
  }

  private func line(_ tokens: [String], in window: Range<Int>, spans: [TagSpan], style: (TagSpan) -> String)
    -> HTML
  {
    func words(_ range: Range<Int>) -> String {
      tokens[range.clamped(to: window)].map { $0.truncated(toWidth: 60) }.joined(separator: " ")
    }
    var pieces: [HTML] = []
    var position = 0
    for span in spans where span.tokens.overlaps(window) {
      pieces.append(
        """
        \(words(position..<span.tokens.lowerBound)) \
        <mark class="\(style(span))">\(words(span.tokens))&nbsp;<sub>\(span.label)</sub></mark>\u{20}
        """)
      position = span.tokens.upperBound
    }
    let (before, after) = (window.lowerBound > 0 ? "… " : "", window.upperBound < tokens.count ? " …" : "")
    return "\(before)\(each: pieces)\(words(position..<tokens.count))\(after)"
  }
}

extension String {
  /// Where to cut this text to at most `limit` code points: before a space, if one is near.
  fileprivate func endOfExcerpt(limit: Int) -> Index {
    let start = unicodeScalars.prefix(limit)
    return start.endIndex == endIndex ? endIndex : start.suffix(24).lastIndex(of: " ") ?? start.endIndex
  }
}
