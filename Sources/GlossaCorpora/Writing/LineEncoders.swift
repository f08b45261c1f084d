import Glossa

/// One text a line, with its spans marked inline if there is a scheme to read them by.
struct LineEncoder: RowEncoder {
  let scheme: TagScheme?
  let log: WarningLog

  func append(_ row: DataRow, isFirst: Bool, to output: inout [UInt8]) throws {
    output.append(line: try scheme.map(row.inlineText) ?? row.text, at: row.location, log: log)
  }
}

/// `__label__a __label__b text`.
struct FastTextEncoder: RowEncoder {
  private let log: WarningLog
  private var names: [String: String] = [:]

  init(_ rows: [DataRow], log: WarningLog) throws {
    self.log = log
    var owners: [String: String] = [:]
    for row in rows {
      for label in row.labels where names[label] == nil {
        let name = label.unicodeScalars.split(whereSeparator: \.isPadding).map(String.init).joined(
          separator: "_")
        if let other = owners.updateValue(label, forKey: name) {
          throw row.location.error(
            "fastText's labels have no spaces, so \(label.quoted()) and \(other.quoted()) would become one",
            remedy: "Rename one with \(setting: "labelMap").")
        }
        if name != label {
          log.count(.respacedLabel, at: row.location, "\(label.quoted()) → \(name.quoted())")
        }
        names[label] = name
      }
    }
  }

  func append(_ row: DataRow, isFirst: Bool, to output: inout [UInt8]) {
    let mark = FastTextLine.labelMark
    for label in row.labels { output.append(utf8: mark + (names[label] ?? label) + " ") }
    var text = row.text
    if text.withBytes({ $0.position(of: mark) != nil }) {
      text = text.words.map { $0.utf8.starts(with: mark.utf8) ? String($0.dropFirst()) : $0 }.joined(
        separator: " ")
      log.count(.labelInText, at: row.location)
    }
    output.append(line: text, at: row.location, log: log)
  }
}

/// A token and its tag on each line, and an empty line after each sentence.
struct CoNLLEncoder: RowEncoder {
  let log: WarningLog

  func append(_ row: DataRow, isFirst: Bool, to output: inout [UInt8]) {
    func cell(_ text: String) -> String {
      let plain = text.isBlank ? "_" : text.words.joined(separator: " ").trimmed
      if plain != text { log.count(.respacedToken, at: row.location, "\(text.quoted()) → \(plain.quoted())") }
      return plain
    }
    for (token, tag) in zip(row.tokens ?? [], row.tags ?? []) {
      output.append(utf8: "\(cell(token))\t\(cell(tag))\n")
    }
    output.append(.lineFeed)
  }
}

extension DataRow {
  /// The text with its spans marked inline.
  func inlineText(scheme: TagScheme) throws -> String {
    let (text, spans) = markedSpans(scheme: scheme)
    if let odd = spans.first(where: { !InlineSpans.canMark($0.label) }) {
      throw location.error(
        "the label \(odd.label.quoted()) cannot stand in an inline mark",
        remedy: "Rename it with \(setting: "labelMap"), or write jsonl or conll.")
    }
    return InlineSpans.markup(text, spans: spans)
  }
}

extension [UInt8] {
  /// Appends `line` and a line feed, with a space for each line break inside it, so that offsets hold.
  fileprivate mutating func append(line: String, at location: RowLocation, log: WarningLog) {
    line.withBytes { bytes in
      guard bytes.lineEnd(from: 0) < bytes.count else { return self += bytes }
      log.count(.joinedLines, at: location)
      self += bytes.map { $0.isLineEnd ? .space : $0 }
    }
    append(.lineFeed)
  }
}

extension Concern {
  static let joinedLines = Concern(
    "joined_lines", "text", "written with spaces for line breaks, which this format cannot hold")
  static let respacedLabel = Concern(
    "changed_label", "label", "written with _ for spaces, which fastText's labels cannot hold")
  static let labelInText = Concern(
    "changed_text", "text", "written with _label__ for __label__, which would read as a label")
  static let respacedToken = Concern("changed_token", "token", "with white space changed to fit a line")
}
