import Glossa

/// A window of valid UTF-8 that slides over one file and knows its line number.
package final class TextSource {
  /// One line of ``buffer``, without its line end.
  struct Line {
    let range: Range<Int>
    let number: Int
  }

  package let name: String
  private let decoder: TextDecoder
  private let log: WarningLog

  /// The window. What stands before ``position`` has been read.
  private(set) var buffer: [UInt8] = []
  private(set) var position = 0
  /// The number of the line at ``position``.
  private(set) var line = 1
  /// Whether the window reaches the end of the file.
  private(set) var isComplete = false

  /// - Parameter isLive: Whether lines are to be answered as they arrive, so that nothing is read ahead.
  init(_ source: any ByteSource, name: String, context: ReadingContext, isLive: Bool = false)
    throws
  {
    self.name = name
    log = context.log
    decoder = TextDecoder(source, options: context.options)
    // Detection needs a fair sample: all of a small file, and some lines of any other.
    while !isLive, !isComplete, buffer.count <= Limits.rowSize,
      buffer.count < FileSource.blockSize / 2 || peekLines(limit: 20).lines.count < 20
    {
      try extend()
    }
  }

  /// The encoding's name, where it is not plain UTF-8.
  var encodingTitle: String? { decoder.encodingTitle }

  /// The part of the window that has not been read.
  var unread: ArraySlice<UInt8> { buffer[position...] }

  /// Marks everything before `position` as read.
  func advance(to position: Int, line: Int) {
    self.position = position
    self.line = line
  }

  /// Slides the window past what has been read, and adds a block. A long row's window doubles instead, so
  /// that the row is scanned only a few times.
  func extend() throws {
    buffer.removeFirst(position)
    position = 0
    let target = buffer.count < FileSource.blockSize ? -1 : 2 * buffer.count
    repeat { try appendBlock() } while !isComplete && buffer.count <= target
  }

  /// Extends the window to take in a row that does not end inside it.
  func extendForRow(remedy: String = "Check that the file has line ends.") throws {
    guard unread.count <= Limits.rowSize else {
      throw GlossaError(Limits.longRowProblem, remedy: remedy, file: name, line: line)
    }
    try extend()
  }

  /// Extends the window to the end of the file.
  func extendToEnd() throws {
    while !isComplete { try extend() }
  }

  /// The whole lines at the start of the window, without reading past them.
  func peekLines(limit: Int = Limits.batchSize) -> (lines: [Line], end: Int) {
    buffer.withUnsafeBufferPointer { bytes in
      var lines: [Line] = []
      var start = position
      while start < bytes.count, lines.count < limit {
        let end = bytes.lineEnd(from: start)
        // A CR at the window's edge may be half of a CRLF.
        guard isComplete || end + 1 < bytes.count || end < bytes.count && bytes[end] == .lineFeed else {
          break
        }
        lines.append(Line(range: start..<end, number: line + lines.count))
        start = bytes.position(afterLineEnd: end)
      }
      return (lines, start)
    }
  }

  /// Reads the next lines, whose ranges hold until the next call. Returns `nil` at the end.
  func nextLines() throws -> [Line]? {
    while true {
      let (lines, end) = peekLines()
      if let long = lines.first(where: { $0.range.count > Limits.rowSize }) {
        throw GlossaError(Limits.longRowProblem, remedy: "Shorten it.", file: name, line: long.number)
      }
      advance(to: end, line: line + lines.count)
      guard lines.isEmpty else { return lines }
      guard !isComplete else { return nil }
      try extendForRow()
    }
  }

  /// Reads the next runs of lines between blank lines, as ``nextLines()`` reads lines.
  func nextParagraphs() throws -> [ArraySlice<Line>]? {
    while true {
      let (lines, end) = peekLines(limit: .max)
      let count = isComplete ? lines.count : lines.lastIndex(where: isBlank) ?? 0
      if count > 0 {
        advance(to: count == lines.count ? end : lines[count].range.lowerBound, line: line + count)
        return lines[..<count].split(whereSeparator: isBlank)
      }
      guard !isComplete else { return nil }
      try extendForRow(remedy: "Put an empty line after each sentence.")
    }
  }

  func isBlank(_ line: Line) -> Bool { buffer[line.range].allSatisfy(\.isBlank) }

  func location(of line: Line) -> RowLocation { RowLocation(file: name, line: line.number) }

  /// Drops the fence around text that was copied from Markdown, if the whole file is in the window.
  func dropCodeFence() {
    guard isComplete, unread.starts(with: "```".utf8), let last = unread.lastIndex(where: { !$0.isBlank }),
      let opening = unread.firstIndex(where: \.isLineEnd), opening + 3 < last,
      buffer[last - 2...last].elementsEqual("```".utf8)
    else { return }
    buffer.removeLast(buffer.count - last + 2)
    advance(to: buffer.withUnsafeBufferPointer { $0.position(afterLineEnd: opening) }, line: line + 1)
  }

  /// Passes over the next line, which the window must hold.
  func dropLine() {
    let next = peekLines(limit: 1)
    advance(to: next.end, line: line + next.lines.count)
  }

  private func appendBlock() throws {
    do {
      guard let block = try decoder.read() else {
        isComplete = true
        return
      }
      let start = buffer.count
      if buffer.isEmpty { buffer = block } else { buffer += block }
      guard let guess = decoder.firstGuess else { return }
      let location = RowLocation(file: name, line: line(at: start + guess.offset))
      log.count(.guessedEncoding, at: location, guess.excerpt)
    } catch let obstacle as TextDecoder.Obstacle {
      let line = buffer.isEmpty && line == 1 ? nil : line(at: buffer.count)
      throw GlossaError(obstacle.problem, remedy: obstacle.remedy, file: name, line: line)
    }
  }

  private func line(at offset: Int) -> Int {
    line + buffer.withUnsafeBufferPointer { $0.lineEndCount(in: position..<offset) }
  }
}

extension Concern {
  static let guessedEncoding = Concern(
    "guessed_encoding", "file",
    "not in UTF-8, read as Windows-1252; if the words look wrong, pass another, such as \(setting: "encoding", "windows-1250") or windows-1254"
  )
}
