/// What some data holds, and what is amiss in it.
public struct CheckResult: WorkflowResult {
  /// The data as it was read.
  public let dataset: Dataset
  /// Its counts and lengths.
  public let profile: DatasetProfile
  /// The test data that it was held against, if any.
  public let test: Dataset?
  /// What was guessed or left out in reading, and what may harm a model, each with its places.
  public let problems: [DataWarning]
  /// The examples whose labels are in doubt, if they were asked for.
  public let suspects: SuspectList?

  /// The result as one line of JSON.
  public var json: String {
    var json: JSONValue = [
      "format": JSONValue(dataset.namedFormat?.name), "detected": .string(dataset.summary),
      "kind": dataset.kind == .labeledText ? "labeled_texts" : "tagged_sentences",
      "example_count": JSONValue(dataset.rows.count),
      "token_count": JSONValue(profile.tokens.total), "label_counts": Self.json(counts: profile.labelCounts),
      "multi_label_count": JSONValue(profile.multiLabelCount),
      "lengths": ["tokens": Self.json(profile.tokens), "characters": Self.json(profile.characters)],
    ]
    json["tag_scheme"] = profile.scheme.map { .string($0.kind.rawValue) }
    json["span_count"] = profile.spanCounts.map { JSONValue($0.values.reduce(0, +)) }
    json["span_counts"] = profile.spanCounts.map(Self.json(counts:))
    json["test_example_count"] = test.map { JSONValue($0.rows.count) }
    json["problems"] = .array(problems.map(Self.json(problem:)))
    json["suspects"] = suspects?.json
    return json.text()
  }

  /// The commonest first, and equals by name.
  static func ranked(_ counts: [String: Int]) -> [(key: String, value: Int)] {
    counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
  }

  private static func json(counts: [String: Int]) -> JSONValue {
    .object(ranked(counts).map { .init($0.key, JSONValue($0.value)) })
  }

  private static func json(_ lengths: DatasetProfile.Lengths) -> JSONValue {
    [
      "min": JSONValue(lengths.minimum), "median": JSONValue(lengths.median),
      "mean": JSONValue(lengths.mean), "max": JSONValue(lengths.maximum),
    ]
  }

  private static func json(problem: DataWarning) -> JSONValue {
    let places: [JSONValue] = problem.occurrences.map { place in
      [
        "file": .string(place.location.file), "line": JSONValue(place.location.line),
        "record": JSONValue(place.location.record), "detail": JSONValue(place.detail),
      ]
    }
    return [
      "kind": .string(problem.kind), "message": .string(problem.message), "count": JSONValue(problem.count),
      "places": .array(places),
    ]
  }
}
