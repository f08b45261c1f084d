/// Writes data in another format.
public struct ConversionRequest: Sendable {
  /// The data.
  public var input: DatasetInput
  /// The format to write. By default the file's name tells it, a final `/` means labelled folders, and a stream
  /// gets JSON Lines. `inline` with a table's name marks spans in the table's cells.
  public var outputFormat: DataFormat?
  /// Whether the columns that are neither text, label nor id are written too.
  public var keepsColumns = false

  /// Creates a request.
  public init(_ input: DatasetInput) { self.input = input }

  /// Reads the data, and writes it to `destination`.
  @discardableResult
  public func write(to destination: Destination, in context: WorkflowContext = WorkflowContext()) throws
    -> ConversionResult
  {
    var writer = try writer(for: destination.path)
    if writer.format != .folders { try input.outputGuard.check([destination.path]) }
    let dataset = try input.read(for: &writer, keepingColumns: keepsColumns, in: context)
    if let path = destination.path {
      context.warn(try writer.write(dataset.rows, to: URL(filePath: path)))
    } else {
      try destination.write { context.warn(try writer.write(dataset.rows, to: $0)) }
    }
    return ConversionResult(output: destination.path, format: writer.format, dataset: dataset)
  }

  private func writer(for path: String?) throws -> DataWriter {
    guard let path else { return DataWriter(format: outputFormat ?? .jsonLines) }
    guard !path.lowercased().hasSuffix(".gz") else {
      throw GlossaError.badRequest(
        "convert does not compress",
        remedy: "Write to standard output with \(setting: "output", "-"), and pipe that to gzip.")
    }
    let named = path.hasSuffix("/") ? .folders : DataFormat(fileName: path)
    if outputFormat == .inline, let named, named == .csv || named == .tsv {
      var writer = DataWriter(format: named)
      writer.marksSpansInline = true
      return writer
    }
    guard let format = outputFormat ?? named, DataWriter.formats.contains(format) else {
      let formats = DataWriter.formats.map(\.rawValue).listed(conjunction: "or")
      throw GlossaError.badRequest(
        "the name \(path.quoted()) tells no format that can be written",
        remedy: "Give \(setting: "outputFormat") one of \(formats).")
    }
    return DataWriter(format: format)
  }
}

/// Data that was written in another format.
public struct ConversionResult: WorkflowResult {
  /// The file or folder, unless the data went to a stream.
  public let output: String?
  /// The format that was written.
  public let format: DataFormat
  /// The data.
  public let dataset: Dataset

  /// The result as one line of JSON.
  public var json: String {
    let json: JSONValue = [
      "output": JSONValue(output), "format": .string(format.rawValue),
      "example_count": JSONValue(dataset.rows.count),
    ]
    return json.text()
  }
}
