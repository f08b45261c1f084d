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

  func input() throws -> TextInput {
    guard path == nil || texts.isEmpty else {
      throw usageError("there are both texts and --input", remedy: "Give one or the other.")
    }
    var input = path.map(TextInput.data) ?? (texts.isEmpty ? .standardInputLines : .texts(texts))
    input.reading = data.reading
    input.markup = data.markup
    return input
  }
}
