/// The sizes past which input is refused. Each is far above real use, and the manual lists them.
enum Limits {
  /// The bytes in one row, line or document.
  static let rowSize = 64 << 20

  /// The most rows in one batch. It bounds memory when rows are very short.
  static let batchSize = 4096

  /// The distinct labels in one corpus.
  static let labelCount = 100_000

  /// The bytes in a label or in a column's name. Swift compares strings by their canonical forms, which takes
  /// quadratic time in a run of combining marks.
  static let nameSize = 10_000

  /// The columns of one table.
  static let columnCount = 16_384

  /// The cells of one sheet of a workbook.
  static let cellCount = 50_000_000

  /// Compressed input may expand to `freeExpansion` bytes, plus `expansionRatio` times its own size.
  static let freeExpansion = 256 << 20
  static let expansionRatio = 200

  /// How deep folders, and archives in archives, may nest.
  static let folderDepth = 64
  static let archiveDepth = 3

  /// The problem with a row past ``rowSize``.
  static let longRowProblem = "this row is longer than the limit of \(rowSize >> 20) MB"
}
