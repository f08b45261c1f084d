import Glossa
import GlossaCorpora

/// The texts that a command answers: its arguments, the rows of `--input`, or the lines of standard input.
struct TextInput {
  @Argument(
    "TEXT", help: "The texts. With none and no --input, one a line from standard input.", required: false)
  var texts: [String] = []
  @Option(
    "--input", "FILE", help: "A file, folder or archive of texts in any format, or - for standard input.")
  var path: String? = nil
  @OptionGroup("Reading data") var data = DataOptions()

  /// Opens the rows, and says what a file was read as.
  ///
  /// - Parameter textColumns: The columns that a model was trained on, which are read if the file has them.
  func open(textColumns: [String] = [], console: Console) throws -> RowStream {
    guard let path else {
      guard texts.isEmpty else { return RowStream(texts: texts) }
      if isatty(STDIN_FILENO) == 1 { console.note("Type one text a line, and Ctrl-D to end.") }
      return try RowStream.standardInputLines(options: data.reading)
    }
    guard texts.isEmpty else {
      throw usageError("there are both texts and --input", remedy: "Give one or the other.")
    }
    let stream = try RowStream(
      contentsOf: URL(data: path), options: data.reading(textColumns: textColumns, labels: []))
    console.report(stream.summary)
    return stream
  }
}

extension RowStream {
  /// Hands over each batch and sends what `body` printed, and then prints the warnings.
  func forEachBatch(console: Console, _ body: ([DataRow]) throws -> Void) throws {
    while let rows = try nextBatch() {
      try body(rows)
      try console.flush()
      try console.reportReading(fractionRead)
    }
    console.warn(warnings)
  }
}

extension DataRow {
  /// The row's line of JSON output: its id if it has one, then either its error or the members of `result`.
  func json(_ result: @autoclosure () -> JSONValue) -> JSONValue {
    let answer =
      error.map { [JSONValue.Member("error", .string($0.message.withFlags))] } ?? result().members ?? []
    return .object((id.map { [JSONValue.Member("id", .string($0))] } ?? []) + answer)
  }
}
