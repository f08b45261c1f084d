/// Reads a format in which each line is one row, given the way to parse a line.
final class MarkedLineReader: RowReader {
  let detection: Detection
  private let source: TextSource
  private let keepsBlankLines: Bool
  private let row: (ArraySlice<UInt8>, RowLocation) -> DataRow

  init(
    _ source: TextSource, as detection: Detection, context: ReadingContext,
    row: @escaping (ArraySlice<UInt8>, RowLocation) -> DataRow
  ) {
    self.source = source
    self.detection = detection
    self.row = row
    keepsBlankLines = context.purpose == .prediction
  }

  func nextBatch() throws -> [DataRow]? {
    try source.nextLines()?.filter { keepsBlankLines || !source.isBlank($0) }.mapInParallel {
      row(source.buffer[$0.range], source.location(of: $0))
    }
  }
}
