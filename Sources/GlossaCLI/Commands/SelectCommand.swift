import GlossaWorkflows

struct SelectCommand: Command {
  static let help = CommandHelp(
    name: "select", summary: "Write the rows that are most worth labelling.",
    discussion: """
      The first rows are as varied as can be. Once some are labelled, the next are those that a model of them is \
      least sure of, and again varied. No row is one that is labelled already, or a near-copy of one. The rows keep \
      their columns: add one called label, fill it in, and give the file to --labeled.
      """,
    examples: [
      "glossa select tickets.csv --count 100 -o round-1.csv",
      "glossa select tickets.csv --count 50 --labeled round-1.csv -o round-2.csv",
    ])

  @Option("--count", "N", help: "How many rows to choose.", required: true, limits: 1...Double.infinity)
  var count = 0
  @Option(
    "-o, --output", "FILE",
    help: "Where to write them: .csv, .tsv, .jsonl, .json, .txt, or - for JSON Lines.",
    required: true)
  var output = ""
  @Option("--labeled", "FILE", help: "Examples that are labelled already.") var labeled: [String] = []
  @Flag("--random", help: "Draw the rows at random instead, to measure a model on once they are labelled.")
  var isRandom
  @Option("--seed", "N", help: "Decides among choices that are about as good; by default 0.") var seed:
    UInt64 = 0
  @OptionGroup("Options") var pool = PoolOptions()

  func run(console: Console) throws {
    var request = SelectionRequest(data: pool.paths, count: count)
    request.labeled = labeled
    request.isRandom = isRandom
    request.seed = seed
    request.embedding = pool.encoder.embedding.name
    request.language = pool.encoder.language
    request.reading = pool.data.reading
    request.markup = pool.data.markup
    let result = try request.write(to: console.destination(output), in: console.context)
    guard output != "-" else { return }
    guard !console.wantsJSON else { return console.print(json: result) }
    console.print(
      "Wrote \(result.rows.count.counted("row")) of \(result.poolCount.grouped) to \(output, .bold): \(result.reason)."
    )
  }
}
