import Glossa

extension JudgedExample {
  /// A sentence's true and predicted spans. Where tags mark none, each wrongly tagged token is one.
  var markedSpans: (truth: [TagSpan], answer: [TagSpan]) {
    guard case .tokens(let tokens, let scheme) = content else { return ([], []) }
    guard scheme.marksSpans else {
      return tokenSpans(at: tokens.indices.filter { actual[$0] != predicted[$0] })
    }
    return (scheme.spans(in: actual), scheme.spans(in: predicted))
  }

  /// The true and predicted tags of some tokens, as spans of one token each.
  func tokenSpans(at positions: [Int]) -> (truth: [TagSpan], answer: [TagSpan]) {
    func spans(_ tags: [String]) -> [TagSpan] {
      positions.map { TagSpan(label: tags[$0], tokens: $0..<$0 + 1) }
    }
    return (spans(actual), spans(predicted))
  }

  /// A text's true labels, or what a sentence's prediction missed: "Rome (LOC)".
  var truthSummary: String {
    let (truth, answer) = markedSpans
    return addingSlots(\.truthSummary, to: summary(labels: actual, spans: truth, without: answer))
  }

  /// A text's predicted labels, or what a sentence's prediction holds wrongly.
  var answerSummary: String {
    let (truth, answer) = markedSpans
    return addingSlots(\.answerSummary, to: summary(labels: predicted, spans: answer, without: truth))
  }

  /// An utterance's intent if that is wrong, and else what is amiss in its slots.
  private func addingSlots(_ summary: (JudgedExample) -> String, to labels: String) -> String {
    guard let slots, hasRightLabels, !slots.isCorrect else { return labels }
    return summary(slots)
  }

  private func summary(labels: [String], spans: [TagSpan], without others: [TagSpan]) -> String {
    var items = labels
    if case .tokens(let tokens, _) = content {
      let others = Set(others)
      items = spans.filter { !others.contains($0) }.map {
        "\(tokens[$0.tokens].joined(separator: " ")) (\($0.label))"
      }
    }
    return items.isEmpty ? ConfusionMatrix.Cell.noLabel : items.joined(separator: ", ")
  }
}

extension TextTable {
  /// A row for each mistake.
  init(mistakes: [JudgedExample], answeredBy answerer: String = "Predicted") {
    let rows = mistakes.map {
      [
        $0.text.truncated(toWidth: 160), $0.truthSummary.truncated(toWidth: 40),
        $0.answerSummary.truncated(toWidth: 40),
      ]
    }
    self.init(header: ["Text", "True", answerer], rows: rows, textColumns: 3)
  }
}
