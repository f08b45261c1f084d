import Glossa

/// Hands out the rows of data that was turned into JSON, under the name of the format that it came in.
final class RetitledReader: RowReader {
  private let reader: any RowReader
  private let format: NamedFormat
  private let details: [String]
  private let features: JSONValue?

  init(_ reader: any RowReader, as format: NamedFormat, details: [String] = [], features: JSONValue? = nil) {
    self.reader = reader
    self.format = format
    self.details = details
    self.features = features
  }

  var detection: Detection {
    var detection = reader.detection
    detection.format = format
    detection.details = details
    detection.features = features
    return detection
  }

  var fractionRead: Double? { reader.fractionRead }

  func nextBatch() throws -> [DataRow]? { try reader.nextBatch() }
}
