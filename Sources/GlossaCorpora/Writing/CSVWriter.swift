import Glossa

/// Writes rows as CSV (RFC 4180) that is safe to open in a spreadsheet.
///
/// A cell that a spreadsheet would run as a formula gets an apostrophe in front, which Glossa's readers
/// take off again. Numbers such as `-1` stay as they are.
package struct CSVWriter: Sendable {
  private let delimiter: UInt8

  /// Creates a writer that parts cells with commas, or else with tabs.
  package init(usesTabs: Bool = false) {
    delimiter = usesTabs ? .tab : UInt8(ascii: ",")
  }

  /// One row, with a line feed at its end.
  package func line(_ cells: [String]) -> String {
    var output: [UInt8] = []
    append(cells, to: &output)
    return output.text
  }

  /// Appends one row, with a line feed at its end.
  package func append(_ cells: [String], to output: inout [UInt8]) {
    for (position, cell) in cells.enumerated() {
      if position > 0 { output.append(delimiter) }
      FormulaGuard.guarded(cell).withBytes { bytes in
        guard needsQuotes(bytes) || cells.count == 1 && bytes.isEmpty else { return output += bytes }
        output.append(.doubleQuote)
        for byte in bytes {
          if byte == .doubleQuote { output.append(byte) }
          output.append(byte)
        }
        output.append(.doubleQuote)
      }
    }
    output.append(.lineFeed)
  }

  /// Every delimiter is quoted, not just this file's, since a spreadsheet may split on another and so
  /// expose a formula in the middle of a cell.
  private func needsQuotes(_ cell: Bytes) -> Bool {
    cell.first == .singleQuote || cell.first == .space || cell.last == .space
      || cell.contains {
        $0 < .space || $0 == .doubleQuote || $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: ";")
      }
  }
}

/// The apostrophe that keeps a cell from being run as a formula.
///
/// A cell that already has apostrophes before such a character gets one more, so that taking one off
/// always gives the cell back.
enum FormulaGuard {
  static func guarded(_ cell: String) -> String {
    isRisky(cell[...].utf8) && !cell.isNumeral ? "'" + cell : cell
  }

  static func unguarded(_ cell: String) -> String {
    guard cell.utf8.first == .singleQuote, isRisky(cell[...].utf8.dropFirst()) else { return cell }
    return String(decoding: cell.utf8.dropFirst(), as: UTF8.self)
  }

  private static func isRisky(_ cell: Substring.UTF8View) -> Bool {
    cell.first { $0 != .singleQuote && $0 != .space }.map("=+-@\t\r".utf8.contains) ?? false
  }
}
