import Glossa
import GlossaCorpora

/// The input of the commands that work on data with no model to say what kind it is.
struct DatasetOptions {
  @Argument("DATA", help: "Files, folders or archives in any format, or - for standard input.") var paths:
    [String] = []
  @Option("--for", "MODEL", help: "Read the data as this kind of model would, where it could serve both.")
  var model: ModelChoice? = nil
  @Option("--part", "PART", help: "The part to read of data that comes already split. By default, train.")
  var part: ReadingOptions.Part = .training
  @OptionGroup("Reading data") var data = DataOptions()

  func read() throws -> Dataset {
    var options = data.reading
    options.part = part
    let dataset = try Dataset(contentsOf: paths.map(URL.init(data:)), as: model?.kind, options: options)
    guard !$part.wasGiven || dataset.parts.contains(part) else {
      let parts = dataset.parts.map(\.rawValue).listed(conjunction: "or")
      throw GlossaError(
        "it has no part called \(part.rawValue)",
        remedy: parts.isEmpty ? "Leave out --part." : "Give --part \(parts).", file: paths.first)
    }
    return dataset
  }

  /// Reads data that is to be written again, and says what was found and what will not be written.
  func read(keepingColumns: Bool, console: Console) throws -> Dataset {
    let dataset = try read()
    console.report("\(dataset.summary); \(dataset.size)", warnings: dataset.warnings)
    if dataset.parts.count > 1, !$part.wasGiven {
      console.warn(
        "the data is split into \(dataset.parts.map(\.rawValue).listed()), of which one is read; --part chooses"
      )
    }
    if !keepingColumns, !dataset.otherColumns.isEmpty {
      console.note(
        "Left out: \(dataset.otherColumns.map { Int($0) == nil ? $0.quoted() : "column \($0)" }.listed()); --keep-columns keeps other columns."
      )
    }
    return dataset
  }
}

enum ModelChoice: String, CaseIterable, ArgumentValue {
  case classifier, tagger

  var kind: ExampleKind { self == .classifier ? .labeledText : .taggedSentence }
}

extension ReadingOptions.Part: ArgumentValue {}

/// A format that `--to` can name.
struct WritableFormat: ArgumentValue {
  let format: DataFormat

  init?(argument: String) {
    let aliases: [String: DataFormat] = ["createml": .json, "create-ml": .json, "folder": .folders]
    guard let format = aliases[argument] ?? DataFormat(rawValue: argument),
      DataWriter.formats.contains(format)
    else { return nil }
    self.format = format
  }

  static var choices: [String] { DataWriter.formats.map(\.rawValue) }
}

extension Dataset {
  /// "400 texts", or "11 sentences".
  var size: String { rows.count.counted(kind == .labeledText ? "text" : "sentence") }
}
