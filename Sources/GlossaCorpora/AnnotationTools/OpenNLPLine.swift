import Glossa

/// A sentence with spans marked as OpenNLP marks them: `<START:person> Ann <END> left`.
private enum OpenNLPLine {
  /// The label that `word` opens a span of. OpenNLP calls a span with no label "default".
  static func label(openedBy word: String) -> String? {
    if word == "<START>" { return "default" }
    guard word.hasPrefix("<START:"), word.hasSuffix(">"), word.count > 8 else { return nil }
    return String(word.dropFirst(7).dropLast())
  }

  /// The words and the marks of a line. People often leave out the spaces around a mark.
  static func words(of line: String) -> [String] {
    line.replacing("<START", with: " <START").replacing("<END>", with: " <END> ").words.flatMap { word in
      guard word.hasPrefix("<START"), let end = word.firstIndex(of: ">") else { return [word] }
      return [word[...end], word[end...].dropFirst()].filter { !$0.isEmpty }.map(String.init)
    }
  }

  static func row(_ line: String, at location: RowLocation) -> DataRow {
    let damaged = DataRow(
      damagedAt: location, "the marks of a span do not pair up",
      remedy: "Write <START:label> words <END>.")
    var tokens: [String] = []
    var tags: [String] = []
    var open: (label: String, start: Int)?
    for word in words(of: line) {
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
        && OpenNLPLine.words(of: line).contains { OpenNLPLine.label(openedBy: $0) != nil }
    }
  } reader: {
    let detection = Detection(format: .inline, details: ["OpenNLP"], hasTags: true, hasTokens: true)
    return MarkedLineReader($0, as: detection, context: $1) { OpenNLPLine.row($0.text, at: $1) }
  }
}
