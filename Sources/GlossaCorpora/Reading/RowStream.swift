import Glossa

/// The rows of data in any format, batch by batch, whether or not they have labels.
///
/// Each row of the input gives exactly one row, in order, unless the options select labels. Memory does not
/// grow with the number of rows for JSON Lines, tables in text, CoNLL and lines, gzipped or not.
///
/// ```swift
/// let stream = try RowStream(contentsOf: url)
/// while let rows = try stream.nextBatch() {
///   for row in rows { print(row.id ?? "", row.text) }
/// }
/// ```
public final class RowStream {
  private var inputs: ArraySlice<Input>
  private var context: ReadingContext
  private var sources: ArraySlice<RowSource> = []
  private var reader: (any RowReader)?
  private(set) var finisher: RowFinisher

  /// The name and the findings of each file or folder that has been opened.
  private(set) var detections: [(name: String, detection: Detection)] = []

  /// The inputs as the user named them.
  let name: String

  /// Whether the caller gives each label its most frequent spelling in the end, as only a reader of all rows can.
  var respellsLabels = false

  /// Each input that has been opened, with the parts that it is split into, if any.
  private(set) var splitInputs: [(input: Input, parts: [ReadingOptions.Part])] = []

  /// Opens a file, a folder or an archive, and detects its format.
  public convenience init(contentsOf url: URL, options: ReadingOptions = ReadingOptions()) throws {
    try self.init(contentsOf: [url], options: options)
  }

  /// Opens several inputs, to be read one after another.
  public convenience init(contentsOf urls: [URL], options: ReadingOptions = ReadingOptions()) throws {
    try self.init(urls.map(Input.init), context: ReadingContext(options: options, purpose: .prediction))
  }

  /// Creates a stream of texts that are in memory.
  public convenience init(texts: [String]) {
    self.init(unopened: [], context: ReadingContext(options: ReadingOptions(), purpose: .prediction))
    let rows = texts.enumerated().map { index, text in
      var row = DataRow(text: text, location: RowLocation(file: "texts", line: index + 1))
      row.fields = [.init("text", .string(text))]
      return row
    }
    start(LoadedReader(rows, detection: Detection(format: .lines)), named: "texts")
  }

  /// A stream of the lines of standard input, each handed over as soon as it has arrived.
  package static func standardInputLines(options: ReadingOptions) throws -> RowStream {
    let stream = RowStream(unopened: [], context: ReadingContext(options: options, purpose: .prediction))
    let name = Input(.standardInputData).name
    let bytes = try FileSource(path: nil, name: name, budget: stream.context.budget, isLive: true)
    let text = try TextSource(bytes, name: name, context: stream.context, isLive: true)
    stream.start(LineReader(text, format: .lines, context: stream.context), named: name)
    return stream
  }

  convenience init(_ inputs: [Input], context: ReadingContext) throws {
    self.init(unopened: inputs, context: context)
    try openNextReader()
  }

  private init(unopened inputs: [Input], context: ReadingContext) {
    self.inputs = inputs[...]
    name = inputs.map(\.name).listed(limit: 3)
    self.context = context
    finisher = RowFinisher(context: context, found: .labeledText)
  }

  var log: WarningLog { context.log }

  /// The format of the first input, if it is one of ``DataFormat``.
  public var format: DataFormat? { namedFormat?.dataFormat }

  /// The format of the first input.
  public var namedFormat: NamedFormat? { detections.first?.detection.format }

  /// The names of the first input's columns. A format without columns has `text`, and perhaps `id` and `label`.
  ///
  /// A key of JSON Lines is added once a batch has had it.
  public var columns: [String] { detections.first?.detection.columns ?? [] }

  /// The names of the columns that the text is read from, where they have names.
  public var textColumns: [String] { detections.first?.detection.textColumns ?? [] }

  /// What was detected, in one line.
  public var summary: String {
    let names = detections.isEmpty ? name : detections.map(\.name).listed(limit: 3)
    return names + ": "
      + (detections.isEmpty
        ? "no files" : detections.map(\.detection.summary).distinct.joined(separator: "; "))
      + (finisher.unselectedCount > 0 ? "; \(finisher.unselectedCount.counted("row")) not selected" : "")
  }

  /// About how much of the current input has been read, from 0 to 1, where that can be told.
  public var fractionRead: Double? {
    (reader?.fractionRead ?? splitInputs.last?.input.fractionRead).map { min($0, 1) }
  }

  /// The warnings so far. They are complete once ``nextBatch()`` has returned `nil`.
  public var warnings: [DataWarning] { log.warnings }

  /// The next rows, of which there is at least one, or `nil` at the end.
  ///
  /// - Throws: A `GlossaError` for a damaged row, unless ``ReadingOptions/skipsBadRows`` is set.
  public func nextBatch() throws -> [DataRow]? {
    while let reader {
      try Task.checkCancellation()
      let batch = try reader.nextBatch()
      detections[detections.count - 1].detection = reader.detection
      guard var rows = batch else {
        try reader.detection.checkGroupColumn(in: detections[detections.count - 1].name, context: context)
        try openNextReader()
        continue
      }
      try finisher.finish(&rows)
      if !rows.isEmpty { return rows }
    }
    finisher.reportLabels(asRespelled: respellsLabels)
    return nil
  }

  private func openNextReader() throws {
    if reader != nil { detections[detections.count - 1].detection.details += finisher.endFile() }
    reader = nil
    while reader == nil {
      if let source = sources.popFirst() {
        try open(source)
      } else if let input = inputs.popFirst() {
        context.budget = input.budget
        let opened = try input.open(context: context)
        sources = opened.sources[...]
        splitInputs.append((input, opened.parts))
      } else {
        return
      }
    }
  }

  private func open(_ source: RowSource) throws {
    let contents: FileContents =
      switch source.content {
      case .reader(let open): .rows(try open())
      case .file(let file): try FileContents(file, context: context)
      }
    switch contents {
    case .rows(let reader):
      let reader = try ClassNamingReader.wrapping(
        source.adapt(reader), file: source.name, in: splitInputs.last?.input.archive, context: context)
      try reader.detection.checkGroupColumn(in: source.name, context: context)
      let ready = context.purpose.wantsTags ? try ReadAhead(reader, purpose: context.purpose) : reader
      start(ready.detection.hasSpanPerRow ? try ready.joiningSpansByText() : ready, named: source.name)
    case .archive(let folder):
      guard source.depth < Limits.archiveDepth else {
        throw GlossaError(
          "archives nest deeper than the limit of \(Limits.archiveDepth)", remedy: "Unpack it.",
          file: source.name)
      }
      var inner = try FolderLayout(context: context).contents(of: folder).sources
      for index in inner.indices { inner[index].depth = source.depth + 1 }
      sources = inner + sources
    }
  }

  private func start(_ reader: any RowReader, named name: String) {
    if let last = splitInputs.indices.last { splitInputs[last].parts += reader.detection.parts }
    detections.append((name, reader.detection))
    self.reader = reader
    if detections.count == 1 { finisher = RowFinisher(context: context, found: reader.detection.kind) }
  }

}
