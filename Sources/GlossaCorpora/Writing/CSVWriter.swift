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
