import Glossa

/// Reads past rows that have no answers, until some appear or the input ends.
///
/// Whether such a row is a sentence with no spans, or a text with no label, depends on what follows.
final class ReadAhead: RowReader {
  private let reader: any RowReader
  private var batches: ArraySlice<[DataRow]> = []
  private var isAtEnd = false

  init(_ reader: any RowReader, purpose: Purpose) throws {
    self.reader = reader
    while !reader.detection.hasAnswers(for: purpose), !isAtEnd {
      try Task.checkCancellation()
      let rows = try reader.nextBatch()
      isAtEnd = rows == nil
      batches.append(rows ?? [])
    }
    guard reader.detection.hasTags, !reader.detection.hasTokens else { return }
    for batch in batches.indices.dropLast() {
      for row in batches[batch].indices { batches[batch][row].spans = [] }
    }
  }

  var detection: Detection { reader.detection }
  var fractionRead: Double? { reader.fractionRead }

  func nextBatch() throws -> [DataRow]? {
    guard let first = batches.indices.first else { return isAtEnd ? nil : try reader.nextBatch() }
    let rows = batches[first]
    batches[first] = []
    batches.removeFirst()
    return rows
  }
}
