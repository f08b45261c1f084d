import Glossa

/// Reads formats in which each line is one row: plain lines, inline spans and fastText.
final class LineReader: RowReader {
  private(set) var detection: Detection
  private let source: TextSource
  private let context: ReadingContext
  private var fastText: FastTextLine?

  init(_ source: TextSource, format: NamedFormat, context: ReadingContext) {
    self.source = source
    self.context = context
    detection = Self.detection(of: context.options.format == .inline ? .inline : format, in: source)
  }

  private static func detection(of format: NamedFormat, in source: TextSource) -> Detection {
    Detection(
      format: format, details: source.encodingTitle.map { [$0] } ?? [], hasLabels: format == .fastText,
      hasTags: format == .inline, columns: format == .fastText ? ["text", "label"] : ["text"])
  }

  func nextBatch() throws -> [DataRow]? {
    // An empty line is a row too where output must line up with input.
    let keepsBlankLines = context.purpose == .prediction && detection.format != .fastText
    guard let lines = try source.nextLines()?.filter({ keepsBlankLines || !source.isBlank($0) }) else {
      return nil
    }
    lookForMarks(in: lines)
    let format = detection.format
    if format == .fastText, fastText == nil {
      fastText = FastTextLine(sample: lines.sample().map { source.buffer[$0.range] })
    }
    let fastText = fastText
    return source.buffer.withUnsafeBufferPointer { bytes in
      lines.mapInParallel { line in
        var row = DataRow(text: "", location: source.location(of: line))
        if let fastText {
          fastText.parse(bytes.part(line.range), into: &row)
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

  /// Changes from plain lines to the format whose marks first show in `lines`, if the marks are wanted.
  private func lookForMarks(in lines: [TextSource.Line]) {
    guard detection.format == .lines, context.options.namedFormat == nil, context.purpose != .prediction
    else {
      return
    }
    let texts = lines.lazy.map { self.source.buffer[$0.range] }
    if context.purpose.wantsLabels, texts.contains(where: { $0.starts(with: FastTextLine.labelMark.utf8) }) {
      detection = Self.detection(of: .fastText, in: source)
    } else if context.purpose.wantsTags, texts.contains(where: { InlineSpans.isMarked($0.text) }) {
      detection = Self.detection(of: .inline, in: source)
    }
  }
}

extension TextFormat {
  static let fastText = TextFormat(.fastText) { sample in
    sample.promised == .fastText || sample.promised != .conll && FastTextLine.matches(sample.lines)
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
