import Glossa
import GlossaCorpora

struct ConvertCommand: Command {
  static let help = CommandHelp(
    name: "convert", summary: "Write data in another format.",
    discussion: """
      The output's name chooses its format, unless --to does: .jsonl, .json (Create ML's), .csv, .tsv, .fasttext, \
      .conll, or a final / for labelled folders. --to inline with a .csv name marks spans in a table's cells.
      """,
    examples: [
      "glossa convert reviews.xlsx -o reviews.jsonl", "glossa convert agent.zip --for tagger -o slots.conll",
      "glossa convert annotations.jsonl --to inline -o -",
    ])

  @OptionGroup("Options") var input = DatasetOptions()
  @Option("-o, --output", "FILE", help: "Where to write, or - for standard output.", required: true)
  var output = ""
  @Option("--to", "FORMAT", help: "The format to write.") var target: WritableFormat? = nil
  @Flag("--keep-columns", help: "Also write the columns that are neither text, label nor id.")
  var keepsColumns

  func run(console: Console) throws {
    var writer = try makeWriter()
    if output != "-", writer.format != .folders { try checkOutputs([output], sparing: input.paths) }
    let dataset = try input.read(keepingColumns: keepsColumns, console: console)
    writer.keptColumns = keepsColumns ? dataset.otherColumns : []
    writer.markup = input.data.markup ?? .plain
    guard output != "-" else {
      return console.warn(
        try writer.write(dataset.rows) { bytes in
          console.write(bytes)
          try console.flush()
        })
    }
    console.warn(try writer.write(dataset.rows, to: URL(filePath: output)))
    if console.wantsJSON {
      console.print(json: [
        "output": .string(output), "format": .string(writer.format.rawValue),
        "example_count": JSONValue(dataset.rows.count),
      ])
    } else {
      console.print("Wrote \(dataset.size) to \(output, .bold)")
    }
  }

  private func makeWriter() throws -> DataWriter {
    guard !output.lowercased().hasSuffix(".gz") else {
      throw usageError(
        "convert does not compress", remedy: "Write to standard output with -o -, and pipe that to gzip.")
    }
    let named = output == "-" ? .jsonLines : output.hasSuffix("/") ? .folders : DataFormat(fileName: output)
    if target?.format == .inline, let named, named == .csv || named == .tsv {
      var writer = DataWriter(format: named)
      writer.marksSpansInline = true
      return writer
    }
    guard let format = target?.format ?? named, DataWriter.formats.contains(format) else {
      throw usageError(
        "the name \(output.quoted()) tells no format that can be written",
        remedy: "Give --to one of \(WritableFormat.expectation).")
    }
    return DataWriter(format: format)
  }
}
