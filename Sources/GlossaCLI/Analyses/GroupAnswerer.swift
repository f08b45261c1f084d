import Glossa
import GlossaAnalyzers
import GlossaCorpora
import GlossaEvaluation

/// Adds rows up by group, and prints the groups after the last.
struct GroupAnswerer: Answerer {
  private let analyzer: Analyzer
  private let grouping: Grouping
  private let form: AnswerForm
  private var tally = SentimentGroups()
  private var rowCount = 0

  init(analyzer: Analyzer, grouping: Grouping, form: AnswerForm) throws {
    if case .entity(let label) = grouping {
      let taggers = [try WordTagger(builtin: .entities)] + analyzer.taggers
      let labels = Set(taggers.flatMap(\.spanLabels)).sorted()
      guard labels.contains(label) else {
        throw usageError(
          "no model finds names of the kind \(label.quoted())",
          remedy: "Choose \(labels.listed(conjunction: "or")).")
      }
    }
    (self.analyzer, self.grouping, self.form) = (analyzer, grouping, form)
  }

  mutating func answer(_ rows: [DataRow], console: Console) throws {
    let rows = rows.filter { $0.error == nil }
    if case .column(let name) = grouping, rowCount == 0, let first = rows.first,
      rows.allSatisfy({ $0[column: name] == nil })
    {
      let columns = first.columns.map(\.name)
      throw GlossaError(
        "there is no column \(name.quoted()) to group by",
        remedy: "Choose \((columns + ["@language", "@entity:PER"]).listed(conjunction: "or", limit: 30)).",
        file: first.location.file)
    }
    rowCount += rows.count
    for (row, analysis) in zip(rows, analyzer.analyses(of: rows)) {
      switch grouping {
      case .column(let name): tally.add(analysis, to: [row[column: name] ?? ""].filter { !$0.isEmpty })
      case .language: tally.add(analysis, to: [analysis.language])
      case .entity(let label): tally.add(analysis, toEntitiesLabeled: label)
      }
    }
  }

  func finish(console: Console) {
    let groups = tally.groups
    switch form {
    case .json:
      console.print(json: [
        "row_count": JSONValue(rowCount), "ungrouped_count": JSONValue(tally.ungroupedCount),
        "groups": .array(groups.map(json)),
      ])
    case .csv, .tsv:
      let writer = CSVWriter(usesTabs: form == .tsv)
      console.write(writer.line([grouping.title, "count", "scored_count", "mean_sentiment"] + labels).utf8)
      for group in groups { console.write(writer.line(cells(of: group) { $0?.fixed(4) ?? "" }).utf8) }
    case .text: printTable(of: groups, console: console)
    }
    if tally.ungroupedCount > 0 {
      console.note("\(tally.ungroupedCount.counted("row")) with no \(grouping.title) went into no group.")
    }
  }

  /// The labels of the user's classifier, which each group counts.
  private var labels: [String] { analyzer.classifiers.first?.labels ?? [] }

  private func json(_ group: SentimentGroups.Group) -> JSONValue {
    var json: JSONValue = [
      "group": JSONValue(group.name), "count": JSONValue(group.count),
      "scored_count": JSONValue(group.scoredCount),
      "mean_sentiment": group.meanSentiment.map { JSONValue(Float($0)) } ?? .null,
    ]
    if !labels.isEmpty {
      json["label_counts"] = .object(labels.map { .init($0, JSONValue(group.labelCounts[$0] ?? 0)) })
    }
    return json
  }

  private func cells(of group: SentimentGroups.Group, score: (Double?) -> String) -> [String] {
    [group.name, String(group.count), String(group.scoredCount), score(group.meanSentiment)]
      + labels.map { String(group.labelCounts[$0] ?? 0) }
  }

  private func printTable(of groups: [SentimentGroups.Group], console: Console) {
    let lines = TextTable(
      header: [grouping.title, "count", "scored", "sentiment"] + labels,
      rows: groups.map { cells(of: $0) { $0?.signedScore ?? "–" } }
    ).lines
    console.print(StyledText(lines[0], .bold))
    for (line, group) in zip(lines.dropFirst(), groups) {
      console.print("\(line)\(group.meanSentiment.map(Self.bar) ?? "")")
    }
  }

  /// A bar that grows left from its axis for a negative score, and right for a positive one.
  private static func bar(_ score: Double) -> StyledText {
    let (half, length) = (10, Int((min(1, score.magnitude) * 10).rounded()))
    let blocks = String(repeating: "█", count: length)
    let gap = String(repeating: " ", count: 2 + half - (score < 0 ? length : 0))
    return score < 0 ? "\(gap)\(blocks, .red)\("│", .faint)" : "\(gap)\("│", .faint)\(blocks, .green)"
  }
}

extension Tagger {
  fileprivate var spanLabels: [String] {
    self is Gazetteer ? labels : labels.flatMap { scheme.spans(in: [$0]) }.map(\.label)
  }
}
