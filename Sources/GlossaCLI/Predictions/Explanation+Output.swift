import Glossa

extension Explanation {
  /// The words that speak most for the label (a `sign` of 1) or against it (-1), with repeats added up.
  func strongestWords(sign: Double) -> [(text: String, contribution: Double)] {
    let totals = Dictionary(words.map { ($0.text.lowercased(), $0.contribution) }, uniquingKeysWith: +)
    let ranked = totals.filter { $0.value * sign >= 0.005 }.sorted {
      ($0.value * sign, $1.key) > ($1.value * sign, $0.key)
    }
    return ranked.prefix(6).map { ($0.key, $0.value) }
  }

  func json(in text: String) -> JSONValue {
    var offsets = CodePointOffsets(in: text)
    let words = words.map { word -> JSONValue in
      let range = offsets.range(word.range)
      return [
        "text": JSONValue(word.text), "start": JSONValue(range.lowerBound),
        "end": JSONValue(range.upperBound),
        "contribution": JSONValue(Float(word.contribution)),
      ]
    }
    return [
      "label": JSONValue(label), "rival": JSONValue(rival), "score": JSONValue(Float(score)),
      "bias": JSONValue(Float(bias)), "words": .array(words),
      "features": .array(
        features.map { ["name": JSONValue($0.name), "contribution": JSONValue(Float($0.weight))] }),
    ]
  }

  func print(text: String, to console: Console) {
    console.print("  \(highlighted(text, inColor: console.showsColor))")
    for (sign, title, style) in [(1.0, "for:    ", StyledText.Style.green), (-1, "against:", .red)] {
      let listed = strongestWords(sign: sign).map { "\($0.text) \(Self.signed($0.contribution))" }
      if !listed.isEmpty { console.print("  \(title, style) \(listed.joined(separator: ", "))") }
    }
    let contest = rival.map { "\(label) over \($0)" } ?? label
    console.print(
      "  score:   \(Self.signed(score)) for \(contest) (words \(Self.signed(score - bias)), bias \(Self.signed(bias)))"
    )
  }

  /// The text with its strong words in green and red or, with no colour, as [+word] and [-word].
  private func highlighted(_ text: String, inColor: Bool) -> StyledText {
    let strongest = words.map(\.contribution.magnitude).max() ?? 0
    var (line, position): (StyledText, String.Index) = ("", text.startIndex)
    for word in words where word.contribution.magnitude > strongest / 4 && word.range.lowerBound >= position {
      let isFor = word.contribution > 0
      let styles: [StyledText.Style] =
        [isFor ? .green : .red] + (word.contribution.magnitude > strongest / 2 ? [.bold] : [])
      line += StyledText(String(text.unicodeScalars[position..<word.range.lowerBound]))
      line += inColor ? StyledText(word.text, styles: styles) : "[\(isFor ? "+" : "-")\(word.text)]"
      position = word.range.upperBound
    }
    return "\(line)\(String(text.unicodeScalars[position...]))"
  }

  static func signed(_ value: Double) -> String { (value > -0.005 ? "+" : "") + value.fixed(2) }
}
