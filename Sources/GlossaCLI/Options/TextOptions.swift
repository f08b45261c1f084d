import GlossaWorkflows

/// The texts that a command answers: its arguments, the rows of `--input`, or the lines of standard input.
struct TextOptions {
  @Argument(
    "TEXT", help: "The texts. With none and no --input, one a line from standard input.", required: false)
  var texts: [String] = []
  @Option(
    "--input", "FILE", help: "A file, folder or archive of texts in any format, or - for standard input.")
  var path: String? = nil
  @OptionGroup("Reading data") var data = DataOptions()

  func input(for console: Console) throws -> TextInput {
    guard path == nil || texts.isEmpty else {
      throw usageError("there are both texts and --input", remedy: "Give one or the other.")
    }
    // A plain word may be a file's name by chance.
    if let file = texts.first(where: {
      $0.contains { "./".contains($0) } && $0.count > 2 && access($0, F_OK) == 0
    }) {
      console.warn(
        "\(file.quoted()) is taken as a text; to read that file, pass --input \(Message.shellWord(file))")
    }
    var input = path.map(TextInput.data) ?? (texts.isEmpty ? .standardInputLines : .texts(texts))
    input.reading = data.reading
    input.markup = data.markup
    return input
  }
}
