import Glossa

/// How a file writes lines with fastText's `__label__` marks.
struct FastTextLine {
  static let labelMark = LabelStyle.labelMark
  /// What doccano puts before an annotator's remark.
  private static let commentMark = "__comment__"

  /// What ends a label besides white space, in a file that was saved as a table: `__label__good,The kettle`.
  private let delimiter: UInt8?

  static func matches(_ lines: [String]) -> Bool {
    lines.share { $0.words.contains { $0.utf8.starts(with: labelMark.utf8) } } >= 0.5
  }

  init(sample: [ArraySlice<UInt8>]) {
    let firstWords = sample.map { $0.prefix { !$0.isBlank } }.filter { $0.starts(with: Self.labelMark.utf8) }
    delimiter = ",;|".utf8.first { mark in firstWords.share { $0.contains(mark) } >= 0.9 }
  }

  /// Any word that starts with the mark is a label, wherever it stands, as in fastText itself.
  func parse(_ line: Bytes, into row: inout DataRow) {
    func endsLabel(_ byte: UInt8) -> Bool { byte.isBlank || byte == delimiter }
    var pieces: [String] = []
    var (pieceStart, position) = (0, 0)
    var isInComment = false
    func endPiece(at end: Int) {
      if !isInComment { pieces.append(line.string(pieceStart..<end).trimmed) }
    }
    while position < line.count {
      position = line.position(of: UInt8(ascii: "_"), in: position..<line.count)
      let startsWord = position == 0 || endsLabel(line[position - 1])
      if startsWord, line[position...].starts(with: Self.commentMark.utf8) {
        endPiece(at: position)
        isInComment = true
      }
      guard startsWord, line[position...].starts(with: Self.labelMark.utf8) else {
        position += 1
        continue
      }
      let start = position + Self.labelMark.utf8.count
      var end = start
      while end < line.count, line[end] != delimiter, case let (scalar, next) = line.scalar(at: end),
        !scalar.isPadding
      {
        end = next
      }
      guard end > start else {
        return row.markDamaged(
          "\(Self.labelMark) has no label after it",
          remedy: "Write the label with no space, as in \(Self.labelMark)sport.")
      }
      endPiece(at: position)
      row.labels.append(line.string(start..<end))
      pieceStart = end < line.count && line[end] == delimiter ? end + 1 : end
      position = pieceStart
      isInComment = false
    }
    endPiece(at: line.count)
    row.text = pieces.filter { !$0.isEmpty }.joined(separator: " ")
    guard let delimiter else { return }
    var cell = Array(row.text.utf8).drop(while: endsLabel)
    while cell.last == delimiter { cell.removeLast() }
    row.text = Self.unquoted(cell.text)
  }

  /// The text of a table's cell.
  private static func unquoted(_ cell: String) -> String {
    guard cell.utf8.count > 1, cell.utf8.first == .doubleQuote, cell.utf8.last == .doubleQuote else {
      return cell
    }
    return Array(cell.utf8.dropFirst().dropLast()).replacing(
      [.doubleQuote, .doubleQuote], with: [.doubleQuote]
    ).text
  }
}
