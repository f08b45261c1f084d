import Glossa

/// Reads formats in which each line is one row: plain lines, inline spans and fastText.
final class LineReader: RowReader {
  static let labelMark = "__label__"

  let detection: Detection
  private let source: TextSource
  /// Whether an empty line is a row too, so that output lines up with input.
  private let keepsBlankLines: Bool

  static func looksLikeFastText(_ lines: [String]) -> Bool {
    lines.share {
      $0.prefix(2000).split(separator: " ").contains { $0.hasPrefix(labelMark) }
        || $0.words.last?.hasPrefix(labelMark) == true
    } >= 0.5
  }

  init(_ source: TextSource, format: NamedFormat, context: ReadingContext) {
    self.source = source
    let format = context.options.format == .inline ? .inline : format
    keepsBlankLines = context.purpose == .prediction && format != .fastText
    detection = Detection(
      format: format, details: source.encodingTitle.map { [$0] } ?? [], hasLabels: format == .fastText,
      hasTags: format == .inline, columns: format == .fastText ? ["text", "label"] : ["text"])
  }

  func nextBatch() throws -> [DataRow]? {
    guard let lines = try source.nextLines()?.filter({ keepsBlankLines || !source.isBlank($0) }) else {
      return nil
    }
    let format = detection.format
    return source.buffer.withUnsafeBufferPointer { bytes in
      lines.mapInParallel { line in
        var row = DataRow(text: "", location: source.location(of: line))
        if format == .fastText {
          Self.parseFastText(bytes.part(line.range), into: &row)
        } else {
          row.text = bytes.string(line.range)
        }
        if format == .inline { InlineSpans.parse(&row) }
        row.fields = [.init("text", .string(row.text))]
        if format == .fastText {
          row.fields.append(
            .init("label", row.labels.count == 1 ? .string(row.labels[0]) : JSONValue(row.labels)))
        }
        return row
      }
    }
  }

  /// Any word that starts with the mark is a label, wherever it stands, as in fastText itself.
  private static func parseFastText(_ line: Bytes, into row: inout DataRow) {
    var pieces: [String] = []
    var (pieceStart, position) = (0, 0)
    while position < line.count {
      position = line.position(of: UInt8(ascii: "_"), in: position..<line.count)
      guard position == 0 || line[position - 1].isBlank, line[position...].starts(with: labelMark.utf8) else {
        position += 1
        continue
      }
      var end = position
      while end < line.count, case let (scalar, next) = line.scalar(at: end), !scalar.isPadding { end = next }
      guard end > position + labelMark.utf8.count else {
        return row.markDamaged(
          "\(labelMark) has no label after it",
          remedy: "Write the label with no space, as in \(labelMark)sport.")
      }
      pieces.append(line.string(pieceStart..<position).trimmed)
      row.labels.append(line.string(position + labelMark.utf8.count..<end))
      (pieceStart, position) = (end, end)
    }
    pieces.append(line.string(pieceStart..<line.count).trimmed)
    row.text = pieces.filter { !$0.isEmpty }.joined(separator: " ")
  }
}

extension TextFormat {
  static let fastText = TextFormat(.fastText) { sample in
    sample.promised == .fastText || sample.promised != .conll && LineReader.looksLikeFastText(sample.lines)
  } reader: {
    LineReader($0, format: .fastText, context: $1)
  }

  static let inline = TextFormat(.inline) { sample in
    let purpose = sample.context.purpose
    if purpose == .examples(.taggedSentence) { return sample.source.unread.position(of: "](") != nil }
    return sample.markedShare >= InlineSpans.tellingShare || sample.markedShare > 0 && purpose == .inspection
  } reader: {
    LineReader($0, format: .inline, context: $1)
  }

  /// Any text at all.
  static let lines = TextFormat(.lines) { _ in
    true
  } reader: {
    LineReader($0, format: .lines, context: $1)
  }
}
