import Glossa

/// What `predict` says of one text with a tagger, in each form.
struct TaggerAnswer {
  let prediction: TaggedText
  /// The labels of the spans that the model can find, which take colours in turn.
  let spanLabels: [String]
  /// A plain tag that is less probable than this is not given.
  let threshold: Double
  let hypotheses: [[Prediction.Hypothesis]]?
  let explanations: [TagExplanation]?

  /// A span or, where tags are plain, a token.
  private typealias Finding = (
    text: String, range: Range<String.Index>, tokens: Range<Int>, label: String?, probability: Double
  )

  private var findings: [Finding] {
    prediction.scheme.marksSpans
      ? prediction.spans.map { ($0.text, $0.range, $0.tokens, $0.label, $0.probability) }
      : prediction.tokens.enumerated().map { ($1.text, $1.range, $0..<$0 + 1, tag(of: $1), $1.probability) }
  }

  private func tag(of token: TaggedText.Token) -> String? {
    prediction.scheme.marksSpans || token.probability >= threshold ? token.tag : nil
  }

  var json: JSONValue {
    var offsets = CodePointOffsets(in: prediction.text)
    let tokens = prediction.tokens.enumerated().map { index, token in
      var json = JSONValue(
        piece: token.text, at: offsets.range(token.range),
        ["tag": JSONValue(tag(of: token)), "probability": JSONValue(Float(token.probability))])
      if let ranked = hypotheses?[index] {
        json["probabilities"] = .object(ranked.map { .init($0.label, JSONValue(Float($0.probability))) })
      }
      if let explanation = explanations?[index] {
        json["explanation"] = [
          "tag": JSONValue(explanation.tag), "rival": JSONValue(explanation.rival),
          "score": JSONValue(Float(explanation.score)),
          "features": .array(
            explanation.features.map {
              ["name": JSONValue($0.name), "contribution": JSONValue(Float($0.weight))]
            }),
        ]
      }
      return json
    }
    return ["tokens": .array(tokens), "spans": prediction.spans.json(in: prediction.text)]
  }

  /// A row of a table for each finding.
  var cells: [[String]] {
    var offsets = CodePointOffsets(in: prediction.text)
    return findings.map { finding in
      let (range, first) = (offsets.range(finding.range), finding.tokens.lowerBound)
      return [
        finding.text, String(range.lowerBound), String(range.upperBound), finding.label ?? "",
        finding.probability.fixed(4),
      ]
        + (hypotheses.map { [Self.listed($0[first])] } ?? [])
        + (explanations.map { all in [1, -1].map { Self.strongest(in: all[first], sign: $0) } } ?? [])
    }
  }

  /// The text with its spans marked, in colour or as `[iPhone](Product)`; or each token with its tag.
  func line(for console: Console) -> StyledText {
    var line: StyledText = ""
    guard prediction.scheme.marksSpans else {
      for (index, token) in findings.enumerated() {
        line += "\(index > 0 ? " " : "")\(token.text)\("/" + (token.label ?? "?"), .cyan)"
      }
      return line
    }
    let text = prediction.text.unicodeScalars
    var position = text.startIndex
    for span in prediction.spans {
      line += StyledText(String(text[position..<max(position, span.range.lowerBound)]))
      let style = color(of: span.label)
      line += console.showsColor ? "\(span.text, style, .bold, .underlined)" : "[\(span.text)](\(span.label))"
      position = span.range.upperBound
    }
    return "\(line)\(String(text[position...]))"
  }

  /// Lists the spans on a terminal, and anywhere the alternatives and explanations that were asked for.
  func printDetails(to console: Console) {
    if console.isTerminal {
      for span in prediction.spans {
        console.print(
          "  \(span.label, color(of: span.label)) \(span.probability.asPercentage)  \(span.text)")
      }
    }
    guard hypotheses != nil || explanations != nil else { return }
    for (index, token) in prediction.tokens.enumerated() {
      // A token that is surely outside every span needs no explaining.
      guard
        !prediction.scheme.marksSpans || token.tag != prediction.scheme.outsideTag || token.probability < 0.9
      else { continue }
      console.print(
        "  \(token.text, .bold): \(hypotheses.map { Self.listed($0[index]) } ?? "\(token.tag) \(token.probability.asPercentage)")"
      )
      guard let explanation = explanations?[index], let rival = explanation.rival else { continue }
      for (sign, title, style) in [(1.0, "for:    ", StyledText.Style.green), (-1, "against:", .red)] {
        let features = Self.strongest(in: explanation, sign: sign)
        if !features.isEmpty { console.print("    \(title, style) \(features)") }
      }
      console.print(
        "    score:   \(Explanation.signed(explanation.score)) for \(explanation.tag) over \(rival)")
    }
  }

  private static func listed(_ hypotheses: [Prediction.Hypothesis]) -> String {
    hypotheses.map { "\($0.label) \($0.probability.asPercentage)" }.joined(separator: ", ")
  }

  /// The features that speak most for a tag (a `sign` of 1) or against it (-1).
  private static func strongest(in explanation: TagExplanation, sign: Double) -> String {
    let features = (sign > 0 ? explanation.features : explanation.features.reversed()).prefix(4).filter {
      $0.weight * sign >= 0.005
    }
    return features.map { "\($0.name) \(Explanation.signed($0.weight))" }.joined(separator: ", ")
  }

  private func color(of label: String) -> StyledText.Style {
    let colors: [StyledText.Style] = [.green, .cyan, .magenta, .yellow, .blue]
    return colors[(spanLabels.firstIndex(of: label) ?? spanLabels.count) % colors.count]
  }
}

extension [TaggedText.Span] {
  /// These spans of `text` as `--json` gives them.
  func json(in text: String) -> JSONValue {
    var offsets = CodePointOffsets(in: text)
    return .array(
      map {
        JSONValue(
          piece: $0.text, at: offsets.range($0.range),
          ["label": JSONValue($0.label), "probability": JSONValue(Float($0.probability))])
      })
  }
}
