import Glossa

/// Counts texts and averages their sentiment by film, language, person or any other name.
///
/// ```swift
/// var byPerson = SentimentGroups()
/// for analysis in analyzer.analyses(of: reviews) { byPerson.add(analysis, toEntitiesLabeled: "PER") }
/// ```
///
/// Its memory grows with the number of groups, not of texts.
public struct SentimentGroups: Sendable {
  /// The texts that share a name.
  public struct Group: Sendable, Equatable {
    /// What they share.
    public let name: String
    /// How many there are.
    public fileprivate(set) var count = 0
    /// How many of them have a sentiment.
    public fileprivate(set) var scoredCount = 0
    /// How many of them your own classifiers gave each label.
    public fileprivate(set) var labelCounts: [String: Int] = [:]
    fileprivate var total = 0.0

    /// The mean sentiment of those that have one.
    public var meanSentiment: Double? { scoredCount > 0 ? total / Double(scoredCount) : nil }
  }

  private var byName: [String: Group] = [:]

  /// How many texts were added to no group.
  public private(set) var ungroupedCount = 0

  /// Creates an empty tally.
  public init() {}

  /// The groups from the most positive to the most negative, and then those with no sentiment, largest first.
  public var groups: [Group] {
    byName.values.sorted {
      ($0.meanSentiment ?? -2, $0.count, $1.name) > ($1.meanSentiment ?? -2, $1.count, $0.name)
    }
  }

  /// Counts a text once in each of the groups that `names` has.
  public mutating func add(_ analysis: Analysis, to names: [String]) {
    if names.isEmpty { ungroupedCount += 1 }
    for name in Set(names) {
      var group = byName[name] ?? Group(name: name)
      group.count += 1
      group.scoredCount += analysis.sentiment == nil ? 0 : 1
      group.total += analysis.sentiment ?? 0
      for label in analysis.classifierResults.flatMap({ $0?.labels ?? [] }) {
        group.labelCounts[label, default: 0] += 1
      }
      byName[name] = group
    }
  }

  /// Counts a text once for each name with this label that the ready-made model or one of your own found in it.
  public mutating func add(_ analysis: Analysis, toEntitiesLabeled label: String) {
    let spans = (analysis.entities ?? []) + analysis.taggerResults.flatMap { $0?.spans ?? [] }
    let names = spans.filter { $0.label == label }.map { $0.text.split(whereSeparator: \.isWhitespace) }
    add(analysis, to: names.map { $0.joined(separator: " ") })
  }
}
