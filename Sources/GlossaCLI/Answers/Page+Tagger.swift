import GlossaWorkflows

extension Page {
  /// Prints the text with its spans marked, in colour or as `[iPhone](Product)`; or each token with its tag.
  func print(_ answer: TaggerAnswer) {
    let prediction = answer.prediction
    func color(of label: String) -> StyledText.Style {
      let colors: [StyledText.Style] = [.green, .cyan, .magenta, .yellow, .blue]
      return colors[(answer.spanLabels.firstIndex(of: label) ?? answer.spanLabels.count) % colors.count]
    }
    if prediction.scheme.marksSpans {
      print(prediction.text, marking: prediction.spans, at: \.range) {
        showsColor ? "\($0.text, color(of: $0.label), .bold, .underlined)" : "[\($0.text)](\($0.label))"
      }
    } else {
      print(spaced: prediction.tokens) { "\($0.text)\("/" + (answer.tag(of: $0) ?? "?"), .cyan)" }
    }
    for span in isTerminal ? prediction.spans : [] {
      print("  \(span.label, color(of: span.label)) \(span.probability.asPercentage)  \(span.text)")
    }
    if answer.hypotheses != nil || answer.explanations != nil { printDetails(of: answer) }
  }

  /// Lists the alternatives and the explanations that were asked for.
  private func printDetails(of answer: TaggerAnswer) {
    let scheme = answer.prediction.scheme
    for (index, token) in answer.prediction.tokens.enumerated() {
      // A token that is surely outside every span needs no explaining.
      if scheme.marksSpans && token.tag == scheme.outsideTag && token.probability >= 0.9 { continue }
      let tags = answer.hypotheses?[index].ranking ?? "\(token.tag) \(token.probability.asPercentage)"
      print("  \(token.text, .bold): \(tags)")
      guard let explanation = answer.explanations?[index], let rival = explanation.rival else { continue }
      printReasons(indent: "    ", list: explanation.strongestFeatures(sign:))
      print("    score:   \(explanation.score.asContribution) for \(explanation.tag) over \(rival)")
    }
  }
}
