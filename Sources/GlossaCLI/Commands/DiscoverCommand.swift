import GlossaWorkflows

struct DiscoverCommand: Command {
  static let help = CommandHelp(
    name: "discover", summary: "Group unlabelled texts into topics, with keywords and examples.",
    discussion: """
      Every row gets a topic, and every run gives the same result. Near-copies count once in forming the topics, \
      and boilerplate not at all. The rows that -o writes can be trained on, with --map-label to name and merge topics.
      """,
    examples: [
      "glossa discover tickets.csv --report topics.html",
      "glossa discover reviews.xlsx --text-column Body --topics 20 -o topics.csv",
    ])

  @Option(
    "--topics", "K", help: "How many topics to make. By default, as many as fit best.", limits: 1...1000)
  var topicCount: Int? = nil
  @Option("-o, --output", "FILE", help: "Write every row with its topic, as .jsonl, .json, .csv or .tsv.")
  var output: String? = nil
  @Option("--report", "FILE", help: "Write a page (.html) with a map of the texts to explore.")
  var report: String? = nil
  @Option("--seed", "N", help: "Decides where the search for topics starts; by default 0.") var seed: UInt64 =
    0
  @OptionGroup("Options") var pool = PoolOptions()

  func run(console: Console) throws {
    var request = DiscoveryRequest(data: pool.paths)
    request.topicCount = topicCount
    request.output = output
    request.report = report
    request.seed = seed
    request.embedding = pool.encoder.embedding.name
    request.language = pool.encoder.language
    request.reading = pool.data.reading
    request.markup = pool.data.markup
    let result = try request.run(in: console.context)
    if console.wantsJSON { console.print(json: result) } else { print(result, to: console) }
    console.noteWriting(output)
    console.noteWriting(report)
  }

  private func print(_ result: DiscoveryResult, to console: Console) {
    let total = result.rowTopics.count
    console.print("\(total.counted("text")) in \(result.topics.count.counted("topic"), .bold)")
    for topic in result.topics {
      let size = "\(topic.count.counted("text")), \((Double(topic.count) / Double(total)).asPercentage)"
      let keywords = topic.keywords.prefix(5).joined(separator: ", ")
      console.print("\n\("Topic \(topic.number)", .bold) (\(size)): \(keywords, .cyan)")
      for example in topic.examples.prefix(result.topics.count > 20 ? 1 : 2) {
        let line = example.prefix(1000).split(whereSeparator: \.isWhitespace).joined(separator: " ")
        console.print("  \(line.quoted(limit: console.width - 6))")
      }
    }
    guard let output, result.topics.count > 1 else { return }
    let training: Message = "\(setting: "labelColumn", "topic") \(setting: "labelMap", "1=NAME")"
    console.print(
      "\nTo train on these topics, give \(output) to `glossa train classifier` with \(training.withFlags).")
  }
}
