import Glossa

/// Data of whichever kind a file holds, whole in memory, to be checked, converted or split.
///
/// Unlike a ``Corpus``, it keeps both the labels and the spans of rows that have both, and it may have neither.
public struct Dataset: Sendable {
  /// The rows that a model of this ``kind`` would be trained on, or every text if there are no labels at all.
  public private(set) var rows: [DataRow]

  /// Whether the rows are taken as labelled texts or as tagged sentences.
  public let kind: ExampleKind

  /// The format that was read, or the first one if there were several inputs.
  public let namedFormat: NamedFormat?

  /// The same format, if it is one of ``DataFormat``.
  public var format: DataFormat? { namedFormat?.dataFormat }

  /// What was detected, in one line.
  public let summary: String

  /// What was guessed, changed or left out while reading.
  public let warnings: [DataWarning]

  /// The parts that the input is split into, of which this is one. There are none if it is not split.
  public let parts: [ReadingOptions.Part]

  /// The names of the columns that serve for nothing. One that has no name goes by its position, unless it is empty.
  public let otherColumns: [String]

  let name: String
  let labelColumn: String?
  let idColumn: String?
  package let groupColumn: String?

  /// Reads files, folders or archives.
  ///
  /// - Parameters:
  ///   - urls: The inputs.
  ///   - kind: What to read them as. By default, rows with tokens and tags, or with spans and no label, are
  ///     tagged sentences.
  ///   - options: How to read them.
  public init(contentsOf urls: [URL], as kind: ExampleKind? = nil, options: ReadingOptions = ReadingOptions())
    throws
  {
    try self.init(
      contentsOf: urls, as: kind, for: kind.map(Purpose.examples) ?? .inspection, options: options)
  }

  /// Reads for any purpose. Only that of examples drops a row of a given `kind` for lack of answers.
  package init(contentsOf urls: [URL], as kind: ExampleKind?, for purpose: Purpose, options: ReadingOptions)
    throws
  {
    let context = ReadingContext(options: options, purpose: purpose)
    let stream = try RowStream(urls.map(Input.init), context: context)
    stream.respellsLabels = true
    let found = stream.detections.first?.detection
    let isBare = found?.hasLabels == false && found?.hasTags == false
    let needsAnswers = kind.map { purpose == .examples($0) } ?? !isBare
    self.kind = kind ?? found?.kind ?? .labeledText
    let filter = ExampleFilter(stream, kind: self.kind, needsAnswers: needsAnswers)
    var rows: [DataRow] = []
    while try filter.readBatch({ rows.append(copy $0) }) {}
    self.rows = stream.finisher.respelling.map(rows.map) ?? rows
    namedFormat = stream.namedFormat
    summary = stream.summary
    warnings = stream.warnings
    name = stream.name
    parts = stream.splitInputs.flatMap(\.parts).distinct
    groupColumn = found?.groupColumn
    labelColumn = found?.labelColumn
    idColumn = found?.idColumn
    otherColumns = stream.detections.flatMap(\.detection.otherColumns).distinct.filter { name in
      !Column(name: name).isUnnamed || rows.contains { $0[column: name]?.isBlank == false }
    }
  }

  /// The rows as examples.
  public func corpus<Example>(of type: Example.Type = Example.self) -> Corpus<Example> {
    Corpus(rows.map { Example($0) }, locations: rows.map(\.location), name: name, labelColumn: labelColumn)
  }

  /// Sets a share of the rows aside: the same ones as ``Corpus/split(testFraction:seed:)`` does.
  public func split(testFraction: Double, seed: UInt64 = 0) -> (training: Dataset, test: Dataset) {
    let splitter =
      kind == .labeledText
      ? Splitter(rows.map { LabeledText($0) }, seed: seed)
      : Splitter(rows.map { TaggedSentence($0) }, seed: seed)
    let split = splitter.split(heldOutFraction: testFraction)
    var (training, test) = (self, self)
    training.rows = split.training.map { rows[$0] }
    test.rows = split.heldOut.map { rows[$0] }
    return (training, test)
  }
}
