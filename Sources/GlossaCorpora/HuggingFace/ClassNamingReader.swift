import Glossa

/// Gives numbered labels and tags the names that their data set has for them, and knows -1 for "no label".
final class ClassNamingReader: RowReader {
  private let reader: any RowReader
  private var readAhead: ArraySlice<[DataRow]> = []
  private var labelNames: [String: String]?
  private var tagNames: [String: String]?
  private var details: [String] = []
  private var hidesAnswers = false

  /// Wraps `reader` if its answers stand in a column, and so may be numbers.
  ///
  /// - Parameter archive: The archive that holds the file, if one does.
  static func wrapping(_ reader: any RowReader, file: String, in archive: Folder?, context: ReadingContext)
    throws
    -> any RowReader
  {
    let found = reader.detection
    guard found.labelColumn ?? found.tagColumn != nil,
      context.purpose != .prediction || !LabelSelection(context.options).isEmpty
    else { return reader }
    return try ClassNamingReader(reader, file: file, archive: archive, context: context)
  }

  private init(_ reader: any RowReader, file: String, archive: Folder?, context: ReadingContext) throws {
    self.reader = reader
    guard let rows = try reader.nextBatch() else { return }
    readAhead = [rows]
    var naming = ClassNaming(file: file, archive: archive, detection: reader.detection, context: context)
    if !naming.numbersInOptions.contains("-1"), try readAheadWhileAnswersAreHidden() { return }
    if context.purpose != .examples(.taggedSentence) { labelNames = naming.names(of: .labels, in: rows) }
    if context.purpose != .examples(.labeledText) { tagNames = naming.names(of: .tags, in: rows) }
    details = naming.details
  }

  var detection: Detection {
    var detection = reader.detection
    detection.details += details
    if hidesAnswers {
      detection.hasLabels = false
      detection.hasTags = false
      detection.hidesAnswers = true
    }
    return detection
  }

  var fractionRead: Double? { reader.fractionRead }

  func nextBatch() throws -> [DataRow]? {
    guard var rows = try readAhead.popFirst() ?? reader.nextBatch() else { return nil }
    if hidesAnswers || labelNames != nil || tagNames != nil { rows.updateInParallel(name) }
    return rows
  }

  /// Returns whether every answer in the file is -1. In sorted data, -1 and 1 may be the labels themselves.
  private func readAheadWhileAnswersAreHidden() throws -> Bool {
    var hasAnswers = false
    while let rows = readAhead.last {
      for row in rows {
        let answers = row.labels + (row.tags ?? [])
        guard answers.allSatisfy({ $0 == "-1" }) else { return false }
        hasAnswers = hasAnswers || !answers.isEmpty
      }
      guard hasAnswers, let next = try reader.nextBatch() else { break }
      readAhead.append(next)
    }
    hidesAnswers = hasAnswers
    if hidesAnswers { details.append("unlabelled, since every answer is -1") }
    return hidesAnswers
  }

  private func name(_ row: inout DataRow) {
    if hidesAnswers || labelNames != nil { row.labels.removeAll { $0 == "-1" } }
    if hidesAnswers || tagNames != nil, row.tags?.first == "-1", row.tags?.allSatisfy({ $0 == "-1" }) == true
    {
      row.tags = nil
    }
    func named(_ numbers: [String], by names: [String: String]) -> [String] {
      if let stray = numbers.first(where: { names[$0] == nil }) { row.note(.unnamedNumber, stray.quoted()) }
      return numbers.map { names[$0] ?? $0 }
    }
    if let labelNames, case let labels = row.labels { row.labels = named(labels, by: labelNames) }
    if let tagNames, let tags = row.tags { row.tags = named(tags, by: tagNames) }
  }
}

extension Concern {
  static let unnamedNumber = Concern(
    "unnamed_number", "row", "with a label or tag that the data set's metadata does not name, read as it is")
}
