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
