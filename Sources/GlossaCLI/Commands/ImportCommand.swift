import GlossaWorkflows

struct ImportCommand: Command {
  static let help = CommandHelp(
    name: "import", summary: "Make a model file of a classifier or tagger that was fine-tuned elsewhere.",
    discussion: """
      It takes a BERT, DistilBERT, MPNet, RoBERTa or XLM-R model that Hugging Face's transformers saved for \
      sequence or token classification, and keeps its labels, licence and source. Every command and the library \
      then run it, with no Python.
      """,
    examples: [
      "glossa import dslim/bert-base-NER -o Names.glossa", "glossa import ./checkpoint -o Tickets.glossa",
    ])

  @Argument("NAME|PATH", help: "A Hugging Face name, which is downloaded once, or a folder.") var source = ""
  @Option("-o, --output", "MODEL", help: "Where to write the model.", required: true) var output = ""
  @Option(
    "--max-size", "SIZE", help: "Give the encoder 8 bits, and then fewer pieces, to fit a size such as 70MB.")
  var maximumSize: ByteCount? = nil
  @Option("--texts", "DATA", help: "Texts like yours, which decide the pieces that --max-size keeps.")
  var texts: String? = nil
  @OptionGroup("Metadata") var metadata = MetadataOptions()

  func run(console: Console) throws {
    var request = ImportRequest(source: source, output: output)
    request.metadata = metadata.changes
    request.maximumSize = maximumSize?.bytes
    request.texts = texts
    let result = try request.run(in: console.context)
    guard !console.wantsJSON else { return console.print(json: result) }
    let file = result.file
    console.print("Saved \(output, .bold): a \(file.kind) of \(file.byteCount.asFileSize).")
    console.print("Labels: \(file.labels.listed(limit: 30))")
  }
}
