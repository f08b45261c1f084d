/// A workflow that answers texts row by row, in memory that does not grow with their number.
public protocol AnswerRequest: Sendable {
  /// What is said of one text.
  associatedtype Answer: Sendable

  /// The texts.
  var input: TextInput { get }

  /// The paths of the models and other files that are read beside the texts, which no output may replace.
  var resources: [String] { get }

  /// Loads the models and opens the input, to be answered as the stream is read.
  func answers(in context: WorkflowContext) throws -> AnswerStream<Answer>
}

/// A form of answers that programs read.
public struct AnswerFormat: Hashable, Sendable {
  private let name: String

  /// A JSON object on each line.
  public static let json = AnswerFormat(name: "json")
  /// The input's table with the answers as new columns, safe to open in a spreadsheet.
  public static let csv = AnswerFormat(name: "csv")
  /// The same table, with tabs between its cells.
  public static let tsv = AnswerFormat(name: "tsv")
}

extension AnswerRequest {
  /// The answers, with nobody to hear of progress or warnings.
  public func answers() throws -> AnswerStream<Answer> { try answers(in: WorkflowContext()) }

  /// Writes every answer to `destination`.
  public func write(
    to destination: Destination, as format: AnswerFormat, in context: WorkflowContext = WorkflowContext()
  )
    throws
  {
    guard format == .json else {
      try check(destination)
      let stream = try answers(in: context)
      return try destination.write { try stream.writeTable(to: $0, usesTabs: format == .tsv) }
    }
    try write(to: destination, in: context) { $0.writeJSONLine(to: $1) }
  }

  /// Writes every answer in a front end's own form. `render` is called from several threads at once.
  package func write(
    to destination: Destination, in context: WorkflowContext,
    rendering render: (RowAnswer<Answer>, AnswerBuffer) -> Void
  ) throws {
    try check(destination)
    let stream = try answers(in: context)
    try destination.write { try stream.write(to: $0, rendering: render) }
  }

  func check(_ destination: Destination) throws {
    try OutputGuard(data: [input.path], reading: input.reading, resources: resources).check([destination.path]
    )
  }
}
