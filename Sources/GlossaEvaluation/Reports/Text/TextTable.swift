/// Rows of text under a header, for a terminal, Markdown or HTML.
package struct TextTable: Sendable {
  package var header: [String]
  package var rows: [[String]]
  /// How many leading columns hold words, and align left. The rest hold numbers, and align right.
  package var textColumns: Int

  private static let widestCell = 48

  package init(header: [String], rows: [[String]], textColumns: Int = 1) {
    self.header = header
    self.rows = rows
    self.textColumns = textColumns
  }

  /// The table as aligned lines that are safe on a terminal. An empty header takes no line.
  package var lines: [String] {
    let cells = ((header.isEmpty ? [] : [header]) + rows).map { row in
      row.map { $0.truncated(toWidth: Self.widestCell).withVisibleControls }
    }
    let widths = (0..<(cells.map(\.count).max() ?? 0)).map { column in
      cells.compactMap { $0.dropFirst(column).first?.displayWidth }.max() ?? 0
    }
    return cells.map { row in
      var line = row.enumerated().map { column, cell in
        let padding = String(repeating: " ", count: widths[column] - cell.displayWidth)
        return column < textColumns ? cell + padding : padding + cell
      }
      .joined(separator: "  ")
      while line.last == " " { line.removeLast() }
      return line
    }
  }
}
