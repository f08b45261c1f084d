/// The data of the workflows that have no model to say what kind of examples it holds.
public struct DatasetInput: Sendable {
  /// Files, folders or archives in any format, where `-` is standard input.
  public var paths: [String]
  /// What to read the data as, where it could serve a classifier and a tagger alike.
  public var kind: ExampleKind?
  /// The part to read of data that comes already split, which must then have it. By default, the training part.
  public var part: ReadingOptions.Part?
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()
  /// Whether HTML is markup or text, if that should not be detected.
  public var markup: Markup?

  /// Creates an input that leaves everything to be detected.
  public init(_ paths: [String]) { self.paths = paths }

  var outputGuard: OutputGuard { OutputGuard(data: paths, reading: reading) }

  func read() throws -> Dataset {
    var options = reading
    options.part = part ?? .training
    let dataset = try Dataset(contentsOf: paths.map(URL.init(data:)), as: kind, options: options)
    guard let part, !dataset.parts.contains(part) else { return dataset }
    let parts = dataset.parts.map(\.rawValue).listed(conjunction: "or")
    throw GlossaError(
      "it has no part called \(part.rawValue)",
      remedy: parts.isEmpty
        ? "Leave out \(setting: "part")." : "Give \(setting: "part") \(parts)." as Message,
      file: paths.first)
  }

  /// Reads data that is to be written again, and says what was found and what will not be written.
  ///
  /// - Parameter writer: Is told the columns to keep, and what to do with markup.
  func read(for writer: inout DataWriter, keepingColumns: Bool, in context: WorkflowContext) throws -> Dataset
  {
    let dataset = try read()
    context.noteReading("\(dataset.summary); \(dataset.size)", warnings: dataset.warnings)
    if dataset.parts.count > 1, part == nil {
      let parts = dataset.parts.map(\.rawValue).listed()
      context.warn(
        "unread_parts", "the data is split into \(parts), of which one is read; \(setting: "part") chooses")
    }
    // The groups are always written, under their column's own name if it has one.
    let groupColumn = dataset.groupColumn
    if let groupColumn, Int(groupColumn) == nil { writer.groupColumn = groupColumn }
    let others = dataset.otherColumns.filter { $0 != groupColumn }
    if !keepingColumns, !others.isEmpty {
      let names = others.map { Int($0) == nil ? $0.quoted() : "column \($0)" }
      context.note("Left out: \(names.listed()); \(setting: "keepsColumns") keeps other columns.")
    }
    writer.keptColumns = keepingColumns ? others : []
    writer.markup = markup ?? .plain
    return dataset
  }
}

extension Dataset {
  /// "400 texts", or "11 sentences".
  package var size: String { rows.count.counted(kind == .labeledText ? "text" : "sentence") }
}
