import Glossa
import GlossaAnalyzers

struct EditCommand: Command {
  static let help = CommandHelp(
    name: "edit", summary: "Change a model's metadata or threshold without training it again.",
    discussion:
      "Metadata leaves the fingerprint as it is. A threshold changes predictions, and so changes it.",
    examples: [
      "glossa edit Sentiment.glossa --model-version 1.1 --meta approved=yes",
      "glossa edit Intents.glossa --threshold 0.6 -o CautiousIntents.glossa",
    ])

  @Argument("MODEL", help: "The model file.") var path = ""
  @Option("-o, --output", "MODEL", help: "Write a new file, rather than replace this one.") var output:
    String? = nil
  @Option(
    "--threshold", "P", help: "The probability below which a classifier abstains; 0 for never.", limits: 0...1
  )
  var threshold: Double? = nil
  @OptionGroup("Metadata") var metadata = MetadataOptions()

  func run(console: Console) throws {
    guard threshold != nil || output != nil || !metadata.isEmpty else {
      throw usageError("there is nothing to change", remedy: "For example: \(Self.help.examples[0])")
    }
    guard output != nil || !path.hasPrefix(BuiltinModel.prefix) else {
      throw usageError("a ready-made model cannot be changed", remedy: "Write a copy with -o.")
    }
    var file = try ModelFile(named: path)
    if let threshold {
      var classifier = try TextClassifier(file: file)
      classifier.threshold = threshold
      file = classifier.file
    }
    file.metadata = metadata.applied(to: file.metadata)
    let description = try ModelDescription(file, featureCount: nil)
    try file.write(toPath: output ?? path)
    guard !console.wantsJSON else { return console.print(json: description.json) }
    console.print(
      "Saved \(output ?? path, .bold) (version \(file.metadata.version), fingerprint \(file.fingerprint)).")
  }
}
