import Glossa

/// Reads one file, or one folder, of one format.
package protocol RowReader: AnyObject {
  /// What has been found so far. A later batch may add to it, as when labels first appear late.
  var detection: Detection { get }

  /// The next rows, which may be none, or `nil` at the end.
  func nextBatch() throws -> [DataRow]?

  /// The share of the rows that has been handed out, for a reader that knows their number.
  var fractionRead: Double? { get }
}

extension RowReader {
  package var fractionRead: Double? { nil }
}

/// Hands out rows that were all made at once.
final class LoadedReader: RowReader {
  let detection: Detection
  private var rows: ArraySlice<DataRow>

  init(_ rows: [DataRow], detection: Detection) {
    self.rows = rows[...]
    self.detection = detection
  }

  var fractionRead: Double? { rows.fractionDropped }

  func nextBatch() -> [DataRow]? { rows.popFirst(upTo: Limits.batchSize).map(Array.init) }
}
