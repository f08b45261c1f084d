import GlossaWorkflows

/// Where answers are written for people, piece by piece, so that no line need be in memory whole.
struct Page {
  let buffer: AnswerBuffer
  /// Whether it is shown on a terminal. Anywhere else, fields have tabs between them.
  let isTerminal: Bool
  let showsColor: Bool

  init(_ buffer: AnswerBuffer, at destination: Destination) {
    self.buffer = buffer
    isTerminal = destination.path == nil && Console.isTerminal
    showsColor = destination.path == nil && Console.showsColor
  }

  /// What stands between two fields of a line.
  var gap: StyledText { isTerminal ? "  " : "\t" }

  func write(_ piece: StyledText) {
    piece.write(to: &buffer.bytes, inColor: showsColor)
    buffer.drainIfFull()
  }

  func print(_ end: StyledText = "") {
    write(end)
    buffer.bytes.append(UInt8(ascii: "\n"))
  }

  /// Prints a row's id if it has one, and then its error, or else what `body` prints.
  func print<Answer>(_ row: RowAnswer<Answer>, _ body: (Answer) -> Void) {
    if let id = row.row.id { write("\(id, .faint)\(gap)") }
    if let error = row.error { print("\("(error)", .red)\(gap)\(error)") } else { body(row.answer) }
  }

  /// Prints what `items` writes on one line, with spaces between.
  func printSpaced(_ items: (_ write: (StyledText) -> Void) -> Void) {
    var isFirst = true
    items { item in
      write(isFirst ? item : " \(item)")
      isFirst = false
    }
    print()
  }

  /// Prints `text`, with what `mark` makes of each item in place of the item's range.
  func print<Item>(
    _ text: String, marking items: some Sequence<Item>, at range: (Item) -> Range<String.Index>,
    plain: (String) -> String = { $0 }, mark: (Item) -> StyledText
  ) {
    let scalars = text.unicodeScalars
    var position = scalars.startIndex
    for item in items {
      write("\(plain(String(scalars[position..<max(position, range(item).lowerBound)])))\(mark(item))")
      position = range(item).upperBound
    }
    print("\(plain(String(scalars[position...])))")
  }

  /// Prints what speaks for an answer and against it, as `list` gives them for a sign of 1 and of -1.
  func printReasons(indent: StyledText, list: (Double) -> String) {
    for (sign, title, style) in [(1.0, "for:    ", StyledText.Style.green), (-1, "against:", .red)] {
      let reasons = list(sign)
      if !reasons.isEmpty { print("\(indent)\(title, style) \(reasons)") }
    }
  }
}
