import Glossa
import GlossaCorpora

struct SplitCommand: Command {
  static let help = CommandHelp(
    name: "split", summary: "Write the training and test splits that train would make.",
    discussion: """
      Each label is spread over the parts in proportion. Equal texts, and fillings of one template, stay in one part. \
      The test part is the one that `glossa train` holds out with the same --test-fraction and --seed.
      """,
    examples: [
      "glossa split reviews.csv -o splits", "glossa split reviews.csv -o splits --test-fraction 0.1 --to csv",
    ])

  @OptionGroup("Options") var input = DatasetOptions()
  @Option("-o, --output", "DIR", help: "The folder for train, test and dev.", required: true) var output = ""
  @Option("--test-fraction", "F", help: "The share to test on. By default, 0.2.", limits: 0...1)
  var testFraction = 0.2
  @Option("--validation-fraction", "F", help: "The share to write as dev. By default, none.", limits: 0...1)
  var validationFraction = 0.0
  @Option("--seed", "N", help: "The seed of the shuffle. By default, 0.") var seed: UInt64 = 0
  @Option("--to", "FORMAT", help: "The format to write. By default, jsonl.") var target: WritableFormat? = nil
  @Flag("--keep-columns", help: "Also write the columns that are neither text, label nor id.")
  var keepsColumns

  private var format: DataFormat { target?.format ?? .jsonLines }

  func run(console: Console) throws {
    guard testFraction > 0, testFraction + validationFraction < 1 else {
      throw usageError(
        "the fractions must leave something to test on and something to train on",
        remedy: "Try --test-fraction 0.2.")
    }
    let dataset = try input.read(keepingColumns: keepsColumns, console: console)
    let parts = try parts(of: dataset)
    try prepareFolder(for: parts.map(\.part))
    var writer = DataWriter(format: format)
    writer.keptColumns = keepsColumns ? dataset.otherColumns : []
    writer.markup = input.data.markup ?? .plain
    var result: JSONValue = ["format": .string(format.rawValue)]
    for (part, data) in parts {
      let path = path(of: name(of: part))
      console.warn(try writer.write(data.rows, to: URL(filePath: path)))
      result[part.rawValue] = ["output": .string(path), "example_count": JSONValue(data.rows.count)]
      if !console.wantsJSON { console.print("Wrote \(data.size) to \(path, .bold)") }
    }
    if console.wantsJSON { console.print(json: result) }
  }

  private func parts(of dataset: Dataset) throws -> [(part: ReadingOptions.Part, data: Dataset)] {
    let (rest, test) = dataset.split(testFraction: testFraction, seed: seed)
    var parts: [(part: ReadingOptions.Part, data: Dataset)] = [(.training, rest), (.test, test)]
    if validationFraction > 0 {
      let (training, validation) = rest.split(
        testFraction: validationFraction / (1 - testFraction), seed: seed)
      parts = [(.training, training), (.validation, validation), (.test, test)]
    }
    if let empty = parts.first(where: \.data.rows.isEmpty) {
      throw GlossaError(
        "with \(dataset.size), nothing is left for \(empty.part.rawValue), since each label keeps a text to train on",
        remedy: "Add examples, or raise the fraction.", file: input.paths.first)
    }
    return parts
  }

  private func name(of part: ReadingOptions.Part) -> String {
    part.rawValue
      + (format == .folders ? "" : format == .inline || format == .lines ? ".txt" : ".\(format.rawValue)")
  }

  private func path(of name: String) -> String { output + (output.hasSuffix("/") ? "" : "/") + name }

  /// Makes the folder. A part that an earlier split left there would be read along with the new ones, and overlap them.
  private func prepareFolder(for parts: [ReadingOptions.Part]) throws {
    let written = parts.map(name)
    let present = ((try? FileManager.default.contentsOfDirectory(atPath: output)) ?? []).sorted()
    if let stale = present.first(where: {
      ReadingOptions.Part(rawValue: String($0.prefix { $0 != "." })) != nil && !written.contains($0)
    }) {
      throw GlossaError(
        "this is part of another split", remedy: "Remove it, or choose another folder.", file: path(of: stale)
      )
    }
    guard (try? FileManager.default.createDirectory(atPath: output, withIntermediateDirectories: true)) != nil
    else {
      throw GlossaError.cannot("write", output)
    }
    guard format != .folders else { return }
    // An input that is a folder may be the very one that holds these files.
    let inputs = input.paths.flatMap { path in [path] + written.map { "\(path)/\($0)" } }
    try checkOutputs(written.map(path), sparing: inputs)
  }
}
