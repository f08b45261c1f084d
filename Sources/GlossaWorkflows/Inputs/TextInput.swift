/// The texts that a workflow answers, one answer each.
public struct TextInput: Sendable {
  private enum Source {
    case texts([String])
    case data(path: String)
    case standardInputLines
  }

  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()
  /// Whether HTML is markup or text. By default it is read as markup wherever there is some.
  public var markup: Markup?

  private let source: Source

  private init(_ source: Source) { self.source = source }

  /// Texts that are in memory.
  public static func texts(_ texts: [String]) -> TextInput { TextInput(.texts(texts)) }

  /// The rows of a file, folder or archive in any format, where `-` is standard input.
  public static func data(_ path: String) -> TextInput { TextInput(.data(path: path)) }

  /// The lines of standard input, each answered as soon as it has arrived.
  public static var standardInputLines: TextInput { TextInput(.standardInputLines) }

  var isInMemory: Bool { if case .texts = source { true } else { false } }

  /// What is read, where `-` is standard input.
  var path: String? {
    switch source {
    case .texts: nil
    case .data(let path): path
    case .standardInputLines: "-"
    }
  }

  /// A pipe cannot, and neither can a device, which shares its place in the file with whoever else has it open.
  static func canBeReadAgain(_ path: String) -> Bool {
    var status = stat()
    guard path != "-", !path.hasPrefix("/dev/"), stat(path, &status) == 0 else { return false }
    return [S_IFREG, S_IFDIR].contains(status.st_mode & S_IFMT)
  }

  /// Opens the rows, and says what a file was read as.
  ///
  /// - Parameter textColumns: The columns that a model was trained on, which are read if the file has them.
  func open(textColumns: [String] = [], in context: WorkflowContext) throws -> TextRows {
    switch source {
    case .texts(let texts):
      return TextRows(RowStream(texts: texts), of: self, in: context)
    case .standardInputLines:
      if isatty(STDIN_FILENO) == 1 { context.note("Type one text a line, and Ctrl-D to end.") }
      let rows = TextRows(try RowStream.standardInputLines(options: reading), of: self, in: context)
      rows.watchesForJSON = reading.namedFormat == nil
      return rows
    case .data(let path):
      let options = reading.forTesting(textColumns: textColumns)
      let open = { try RowStream(contentsOf: URL(data: path), options: options) }
      let stream = try open()
      context.noteReading(stream.summary)
      let rows = TextRows(stream, of: self, in: context)
      rows.reopen = Self.canBeReadAgain(path) ? open : nil
      return rows
    }
  }
}
