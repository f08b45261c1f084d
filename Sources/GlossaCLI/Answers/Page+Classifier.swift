import GlossaWorkflows

extension Page {
  /// Prints a classifier's labels on one line, and then its explanation if there is one.
  ///
  /// - Parameter hasSlots: Whether the text with its slots follows, which then ends the line.
  func print(_ answer: ClassifierAnswer, of text: String, hasSlots: Bool = false) {
    for (rank, hypothesis) in answer.shownHypotheses.enumerated() {
      if rank > 0 {
        write("\(gap)\(hypothesis.label)")
      } else if answer.prediction.label == nil {
        write("\("(unsure: \(hypothesis.label))", .yellow)")
      } else {
        write("\(hypothesis.label, .bold)")
      }
      write(isTerminal ? " \(hypothesis.probability.asPercentage)" : "\t\(hypothesis.probability.fixed(4))")
    }
    if let score = answer.prediction.score {
      write("\(gap)\(isTerminal ? "score " + score.fixed(2) : score.fixed(4))")
    }
    if answer.prediction.knownFeatureCount == 0 { write("\(gap)\("(no known features)", .yellow)") }
    if hasSlots, answer.explanation == nil { return write(gap) }
    print(isTerminal && answer.explanation == nil ? "\(gap)\(text.quoted(), .faint)" : "")
    if let explanation = answer.explanation { print(explanation, of: text) }
  }

  /// The text has its strong words in green and red or, with no colour, as [+word] and [-word].
  private func print(_ explanation: Explanation, of text: String) {
    let strongest = explanation.words.map(\.contribution.magnitude).max() ?? 0
    var marked: [Explanation.Word] = []
    for word in explanation.words where word.contribution.magnitude > strongest / 4 {
      if word.range.lowerBound >= marked.last?.range.upperBound ?? text.startIndex { marked.append(word) }
    }
    write("  ")
    print(text, marking: marked, at: \.range) { word in
      guard showsColor else { return "[\(word.contribution > 0 ? "+" : "-")\(word.text)]" }
      let color: StyledText.Style = word.contribution > 0 ? .green : .red
      return StyledText(
        word.text, styles: word.contribution.magnitude > strongest / 2 ? [color, .bold] : [color])
    }
    printReasons(indent: "  ") { sign in
      explanation.strongestWords(sign: sign).map { "\($0.text) \($0.contribution.asContribution)" }.joined(
        separator: ", ")
    }
    let contest = explanation.rival.map { "\(explanation.label) over \($0)" } ?? explanation.label
    let parts =
      "words \((explanation.score - explanation.bias).asContribution), bias \(explanation.bias.asContribution)"
    print("  score:   \(explanation.score.asContribution) for \(contest) (\(parts))")
  }
}
