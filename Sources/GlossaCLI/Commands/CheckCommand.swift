import Glossa
import GlossaCorpora
import GlossaEvaluation

struct CheckCommand: Command {
  static let help = CommandHelp(
    name: "check", summary: "Show what data holds, and what is amiss in it, before training.",
    discussion: """
      Reports the format, the counts by label, the texts' lengths, duplicates, texts under two labels, rare labels \
      and imbalance, each with its place. Problems do not change the exit status; data that cannot be read does.
      """,
    examples: [
      "glossa check reviews.csv", "glossa check train.jsonl --test test.jsonl",
      "glossa check agent.zip --for tagger", "glossa check reviews.csv --suspects --top 50",
    ])

  @OptionGroup("Options") var input = DatasetOptions()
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
    let dataset = try input.read()
    let limit = top ?? (listsAll || console.wantsJSON ? .max : 20)
    let suspects =
      findsSuspects
      ? try SuspectList(dataset, markup: input.data.markup, limit: limit, console: console) : nil
    let profile = DatasetProfile(dataset)
    let test = try readTest(
      for: dataset, labels: dataset.kind == .labeledText ? profile.labelCounts.keys.sorted() : [])
    let problems = dataset.warnings + (test?.warnings ?? []) + CorpusAudit(dataset, test: test).problems
    guard !console.wantsJSON else {
      var json = json(dataset, profile: profile, test: test, problems: problems)
      json["suspects"] = suspects?.json
      return console.print(json: json)
    }
    console.print("\(dataset.summary)")
    if let test { console.print("\(test.summary); \(test.size) to test on") }
    printCounts(dataset, profile: profile, to: console)
    console.print(
      "\n\(problems.isEmpty ? "No problems found." : problems.count.counted("problem") + ":", .bold)")
    for problem in problems {
      console.print("- \(problem.wording.withFlags)")
      console.print(lines: problem.places(limit: listsAll ? .max : 5).map { "    " + $0.withFlags })
    }
    suspects?.print(to: console)
  }

  /// The data of `--test`, or else the test part that the data comes with.
  private func readTest(for dataset: Dataset, labels: [String]) throws -> Dataset? {
    let hasOwn =
      input.part == .training && dataset.parts.contains(.training) && dataset.parts.contains(.test)
      && input.paths.count == 1
    guard let path = testPath ?? (hasOwn && input.paths != ["-"] ? input.paths[0] : nil) else { return nil }
    let kind = dataset.kind == .taggedSentence ? dataset.kind : input.model?.kind
    return try Dataset(
      contentsOf: [URL(data: path)], as: kind, options: input.data.reading(textColumns: [], labels: labels))
  }

  private func printCounts(_ dataset: Dataset, profile: DatasetProfile, to console: Console) {
    let noun = dataset.kind == .labeledText ? "label" : "tag"
    let facts = [
      dataset.size, profile.scheme == nil ? nil : profile.tokens.total.counted("token"),
      profile.labelCounts.isEmpty ? "no labels" : profile.labelCounts.count.counted(noun),
      profile.multiLabelCount > 0 ? "\(profile.multiLabelCount.grouped) with several labels" : nil,
      profile.spanCounts.flatMap { $0.isEmpty ? nil : $0.values.reduce(0, +).counted("span") },
      profile.scheme?.description,
    ]
    console.print("\n\(facts.compactMap { $0 }.joined(separator: ", "), .bold)\n")
    let lengths = [("tokens", profile.tokens), ("characters", profile.characters)].map { unit, lengths in
      [unit, lengths.minimum.grouped, lengths.median.grouped, lengths.mean.fixed(1), lengths.maximum.grouped]
    }
    console.print(
      lines: TextTable(header: ["Length", "Least", "Median", "Mean", "Most"], rows: lengths).lines)
    if profile.scheme?.marksSpans != true {
      printTable(profile.labelCounts, title: noun == "tag" ? "Tag" : "Label", to: console)
    }
    printTable(profile.spanCounts ?? [:], title: "Span", to: console)
  }

  /// The most and the least frequent are the telling ones, so a long table loses its middle.
  private func printTable(_ counts: [String: Int], title: String, to console: Console) {
    guard !counts.isEmpty else { return }
    let total = Double(counts.values.reduce(0, +))
    var rows = Self.ranked(counts).map {
      [$0.key, $0.value.grouped, (Double($0.value) / total).asPercentage]
    }
    if rows.count > 30, !listsAll {
      rows[15..<rows.count - 10] = [["(\((rows.count - 25).grouped) more; see --all)", "", ""]]
    }
    console.print()
    console.print(lines: TextTable(header: [title, "Count", "Share"], rows: rows).lines)
  }

  private static func ranked(_ counts: [String: Int]) -> [(key: String, value: Int)] {
    counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
  }

  private func json(_ dataset: Dataset, profile: DatasetProfile, test: Dataset?, problems: [DataWarning])
    -> JSONValue
  {
    func object(_ counts: [String: Int]) -> JSONValue {
      .object(Self.ranked(counts).map { .init($0.key, JSONValue($0.value)) })
    }
    func object(_ lengths: DatasetProfile.Lengths) -> JSONValue {
      [
        "min": JSONValue(lengths.minimum), "median": JSONValue(lengths.median),
        "mean": JSONValue(lengths.mean), "max": JSONValue(lengths.maximum),
      ]
    }
    var result: JSONValue = [
      "format": JSONValue(dataset.format?.rawValue), "detected": .string(dataset.summary),
      "kind": dataset.kind == .labeledText ? "labeled_texts" : "tagged_sentences",
      "example_count": JSONValue(dataset.rows.count),
      "token_count": JSONValue(profile.tokens.total), "label_counts": object(profile.labelCounts),
      "multi_label_count": JSONValue(profile.multiLabelCount),
      "lengths": ["tokens": object(profile.tokens), "characters": object(profile.characters)],
    ]
    result["tag_scheme"] = profile.scheme.map { .string($0.kind.rawValue) }
    result["span_count"] = profile.spanCounts.map { JSONValue($0.values.reduce(0, +)) }
    result["span_counts"] = profile.spanCounts.map(object)
    result["test_example_count"] = test.map { JSONValue($0.rows.count) }
    result["problems"] = .array(problems.map(Self.json))
    return result
  }

  private static func json(_ problem: DataWarning) -> JSONValue {
    let places: [JSONValue] = problem.occurrences.map { place in
      [
        "file": .string(place.location.file), "line": JSONValue(place.location.line),
        "record": JSONValue(place.location.record),
        "detail": JSONValue(place.detailWording?.withFlags),
      ]
    }
    return [
      "kind": .string(problem.kind), "message": .string(problem.wording.withFlags),
      "count": JSONValue(problem.count),
      "places": .array(places),
    ]
  }
}
