import GlossaServer
import GlossaWorkflows

struct LabelCommand: Command {
  static let help = CommandHelp(
    name: "label", summary: "Label the texts that teach a model most, in a browser.",
    discussion: """
      Prints the address of a page that only this machine can open. It shows one text at a time, with the \
      suggestions of a model that learns as you go. Each answer is on disk before the next text is shown. \
      Ctrl-C stops, and the same command resumes.
      """,
    examples: [
      "glossa label tickets.csv -o labels.jsonl --labels billing,delivery,other",
      "glossa label reviews.txt -o products.jsonl --for tagger --labels Product,Brand",
    ])

  @Option(
    "-o, --output", "FILE", help: "The JSON Lines file of answers, to start or to add to.", required: true)
  var output = ""
  @Option("--labels", "LIST", help: "The labels to start with, separated by commas. The page can add more.")
  var labels: [String] = []
  @Option("--for", "MODEL", help: "Label whole texts for a classifier, as by default, or spans for a tagger.")
  var model = ModelChoice.classifier
  @Option("--port", "N", help: "The page's port. By default, a free one.", limits: 0...65535) var port = 0
  @OptionGroup("Options") var pool = PoolOptions()

  func run(console: Console) throws {
    var request = LabelingRequest(data: pool.paths, output: output)
    request.reading = pool.data.reading
    request.markup = pool.data.markup
    request.labels = labels.flatMap { $0.split(separator: ",") }.map { String($0).trimmed }.filter {
      !$0.isEmpty
    }
    request.kind = model.exampleKind
    request.embedding = pool.encoder.embedding.name
    request.language = pool.encoder.language
    let server = try HTTPServer(host: "127.0.0.1", port: UInt16(port))
    let session = try request.open(in: console.context)
    let routes = LabelingRoutes(session)
    // The session gives its warnings to the console from another thread.
    try server.run(routes, stoppingOn: Signals.stopping) {
      try session.context.exclusively {
        try console.printAddress(routes.url(at: server.address))
        console.note("Open that address in a browser. Ctrl-C stops, and the same command resumes.")
      }
    }
    session.stopLearning()
    print(session.progress, to: console)
  }

  private func print(_ progress: LabelingProgress, to console: Console) {
    guard !console.wantsJSON else { return console.print(json: progress) }
    console.print("\(output, .bold) holds \(progress.labeledCount.counted("answer")).")
    guard progress.labeledCount > 0 else { return }
    let file = Message.shellWord(output)
    console.note("To train: glossa train \(model.rawValue) \(file) --algorithm transfer -o Model.glossa")
  }
}
