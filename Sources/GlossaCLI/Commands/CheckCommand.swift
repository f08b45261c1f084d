import GlossaWorkflows

struct CheckCommand: Command {
  static let help = CommandHelp(
    name: "check", summary: "Show what data holds, and what is amiss in it, before training.",
    discussion: """
      Reports the format, the counts by label, the texts' lengths, duplicates, near-copies, texts under two labels, \
      rare labels and imbalance, each with its place. Problems do not change the exit status; data that cannot be read does.
      """,
    examples: [
      "glossa check reviews.csv", "glossa check train.jsonl --test test.jsonl",
      "glossa check agent.zip --for tagger", "glossa check reviews.csv --suspects --top 50",
    ])

  @OptionGroup("Options") var dataset = DatasetOptions()
  @Option("--test", "DATA", help: "Test data, to find the texts and labels that the two share or lack.")
  var testPath: String? = nil
  @Flag("--all", help: "List every label and every place, not just the first.") var listsAll
  @Flag("--suspects", help: "Rank the examples whose labels a model trained on the others contradicts.")
  var findsSuspects
  @Option(
    "--top", "N", help: "List the N most doubtful; by default 20, or all with --json.",
    limits: 1...Double.infinity)
  var top: Int? = nil

  func run(console: Console) throws {
    var request = CheckRequest(dataset.input)
    request.test = testPath
    request.findsSuspects = findsSuspects
    request.top = top ?? (listsAll || console.wantsJSON ? nil : 20)
    let result = try request.run(in: console.context)
    guard !console.wantsJSON else { return console.print(json: result) }
    console.print("\(result.dataset.summary)")
    if let test = result.test { console.print("\(test.summary); \(test.size) to test on") }
    console.print("\n\(result.headline, .bold)")
    for table in result.tables(elision: listsAll ? nil : { "(\($0.grouped) more; see --all)" }) {
      console.print(lines: [""] + table.lines)
    }
    let problems = result.problems
    console.print(
      "\n\(problems.isEmpty ? "No problems found." : problems.count.counted("problem") + ":", .bold)")
    for problem in problems {
      console.print("- \(problem.message)")
      console.print(lines: problem.places(limit: listsAll ? .max : 5).map { "    \($0)" })
    }
    if let suspects = result.suspects { print(suspects, to: console) }
  }

  private func print(_ list: SuspectList, to console: Console) {
    guard list.count > 0 else { return console.print("\n\("No label is contradicted.", .bold)") }
    let shown =
      list.entries.count < list.count
      ? "the \(list.entries.count.grouped) most doubtful" : "the most doubtful first"
    let heading = "Models trained on the other examples contradict \(list.count.counted("label")); \(shown):"
    console.print("\n\(heading, .bold)")
    for entry in list.entries {
      let suspect = entry.suspect
      let given: StyledText = "\(suspect.label, .red) (\(suspect.probability.asPercentage))"
      let better: StyledText = "\(suspect.suggestion, .green) (\(suspect.suggestionProbability.asPercentage))"
      console.print("- \(entry.location): \(given), but \(better)")
      let sentence = entry.sentence.map { " in " + $0.quoted(limit: 200) } ?? ""
      console.print("    \(suspect.text.quoted(limit: console.width - 8))\(sentence)")
    }
  }
}
