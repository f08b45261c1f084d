import GlossaWorkflows

extension Page {
  /// Prints the text with its spans marked, in colour or as `[iPhone](Product)`; or each token with its tag.
  ///
  /// - Parameter withDetails: Whether there are alternatives or explanations to list under it.
  func print(_ answer: TaggerAnswer, withDetails: Bool) {
    if answer.scheme.marksSpans {
      printSpans(of: answer)
    } else {
      printSpaced { write in
        answer.forEachPart {
          for token in $0.prediction.tokens {
            write("\(token.text)\("/" + (answer.tag(of: token) ?? "?"), .cyan)")
          }
        }
      }
    }
    if withDetails { answer.forEachPart { printDetails(of: $0, scheme: answer.scheme) } }
  }

  private func printSpans(of answer: TaggerAnswer) {
    func color(of label: String) -> StyledText.Style {
      let colors: [StyledText.Style] = [.green, .cyan, .magenta, .yellow, .blue]
      return colors[(answer.spanLabels.firstIndex(of: label) ?? answer.spanLabels.count) % colors.count]
    }
    var spans: [[TaggedText.Span]] = []
    answer.forEachPart { spans.append($0.prediction.spans) }
    print(answer.text, marking: spans.joined(), at: \.range) {
      showsColor ? "\($0.text, color(of: $0.label), .bold, .underlined)" : "[\($0.text)](\($0.label))"
    }
    guard isTerminal else { return }
    for span in spans.joined() {
      let value = answer.value(of: span).flatMap { $0 == span.text ? nil : " → " + $0 } ?? ""
      print("  \(span.label, color(of: span.label)) \(span.probability.asPercentage)  \(span.text)\(value)")
    }
  }

  private func printDetails(of part: TaggerAnswer.Part, scheme: TagScheme) {
    for (index, token) in part.prediction.tokens.enumerated() {
      // A token that is surely outside every span needs no explaining.
      if scheme.marksSpans && token.tag == scheme.outsideTag && token.probability >= 0.9 { continue }
      let tags = part.hypotheses?[index].ranking ?? "\(token.tag) \(token.probability.asPercentage)"
      print("  \(token.text, .bold): \(tags)")
      guard let explanation = part.explanations?[index], let rival = explanation.rival else { continue }
      printReasons(indent: "    ", list: explanation.strongestFeatures(sign:))
      print("    score:   \(explanation.score.asContribution) for \(explanation.tag) over \(rival)")
    }
  }
}
