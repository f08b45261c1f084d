import GlossaWorkflows

/// The input of the commands that work on data with no model to say what kind it is.
struct DatasetOptions {
  @Argument("DATA", help: "Files, folders or archives in any format, or - for standard input.")
  var paths: [String] = []
  @Option("--for", "MODEL", help: "Read the data as this kind of model would, where it could serve both.")
  var model: ModelChoice? = nil
  @Option("--part", "PART", help: "The part to read of data that comes already split. By default, train.")
  var part: ReadingOptions.Part? = nil
  @OptionGroup("Reading data") var data = DataOptions()

  var input: DatasetInput {
    var input = DatasetInput(paths)
    input.kind = model?.exampleKind
    input.part = part
    input.reading = data.reading
    input.markup = data.markup
    return input
  }
}
