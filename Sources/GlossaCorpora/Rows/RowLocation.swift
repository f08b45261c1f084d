import Glossa

/// Where a row stands in the user's files.
public struct RowLocation: Hashable, Sendable, CustomStringConvertible {
  /// The file. An archive's entry reads `data.zip/train.csv`.
  public var file: String

  /// The line that the row starts on, counted from 1, or its row in a spreadsheet.
  public var line: Int?

  /// The row's position in a JSON document, counted from 1. Such a document may be all one line.
  public var record: Int?

  /// Creates a location.
  public init(file: String, line: Int? = nil, record: Int? = nil) {
    self.file = file
    self.line = line
    self.record = record
  }

  /// The location as editors read it: `train.csv:12`, or `train.json:40 (record 3)`.
  public var description: String {
    file + (line.map { ":\($0)" } ?? "") + (record.map { " (record \($0))" } ?? "")
  }

  /// An error at this location.
  package func error(_ problem: String, remedy: Message) -> GlossaError {
    GlossaError((record.map { "record \($0): " } ?? "") + problem, remedy: remedy, file: file, line: line)
  }
}

extension GlossaError {
  /// This error about one row, with the setting that would pass over it.
  var suggestingSkip: GlossaError {
    let skip: Message = "To go on without such rows, pass \(setting: "skipsBadRows")."
    var error = self
    error.advice = advice.map { "\($0) \(skip)" } ?? skip
    return error
  }
}
