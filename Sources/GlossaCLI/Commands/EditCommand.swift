import GlossaWorkflows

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
    guard threshold != nil || output != nil || metadata.changes != MetadataChanges() else {
      throw usageError("there is nothing to change", remedy: "For example: \(Self.help.examples[0])")
    }
    var request = EditRequest(model: path, output: output)
    request.threshold = threshold
    request.metadata = metadata.changes
    let result = try request.run()
    guard !console.wantsJSON else { return console.print(json: result) }
    let facts = "version \(result.file.metadata.version), fingerprint \(result.file.fingerprint)"
    console.print("Saved \(output ?? path, .bold) (\(facts)).")
  }
}
