import Glossa

/// A sentence with spans marked as OpenNLP marks them: `<START:person> Ann <END> left`.
private enum OpenNLPLine {
  /// The label that `word` opens a span of. OpenNLP calls a span with no label "default".
  static func label(openedBy word: String) -> String? {
    if word == "<START>" { return "default" }
    guard word.hasPrefix("<START:"), word.hasSuffix(">"), word.count > 8 else { return nil }
    let label = word.dropFirst(7).dropLast()
    return label.contains(">") ? nil : String(label)
  }

  static func row(_ line: String, at location: RowLocation) -> DataRow {
    let damaged = DataRow(
      damagedAt: location, "the marks of a span do not pair up",
      remedy: "Write <START:label> words <END>, with spaces around each mark.")
    var tokens: [String] = []
    var tags: [String] = []
    var open: (label: String, start: Int)?
    for word in line.words {
      if let label = label(openedBy: word), open == nil {
        open = (label, tokens.count)
      } else if word == "<END>", let start = open?.start, start < tokens.count {
        open = nil
      } else if word.contains("<START") || word.contains("<END>") {
        return damaged
      } else {
        tags.append(open.map { ($0.start == tokens.count ? "B-" : "I-") + $0.label } ?? "O")
        tokens.append(word)
      }
    }
    guard open == nil else { return damaged }
    var row = DataRow(text: tokens.joined(separator: " "), location: location)
    row.fields = [.init("text", .string(row.text))]
    row.tokens = tokens
    row.tags = tags
    return row
  }
}

extension TextFormat {
  static let openNLP = TextFormat(.inline, isNamable: false) { sample in
    guard sample.promised == nil, !sample.lines.contains(where: { $0.hasPrefix("{\"") }) else { return false }
    return sample.lines.contains { line in
      line.utf8.contains(UInt8(ascii: "<")) && line.contains("<END>")
        && line.words.contains { OpenNLPLine.label(openedBy: $0) != nil }
    }
  } reader: {
    let detection = Detection(format: .inline, details: ["OpenNLP"], hasTags: true, hasTokens: true)
    return MarkedLineReader($0, as: detection, context: $1) { OpenNLPLine.row($0.text, at: $1) }
  }
}
