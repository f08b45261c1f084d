/// How a model was made. It is there to be read, and to train another like it; no prediction depends on it.
package struct TrainingRecord: Sendable, Equatable {
  /// The algorithm of a model that was trained elsewhere, and of whose training nothing is known.
  package static let imported = "imported"

  /// The algorithm that was run, as `--algorithm` names it.
  package var algorithm: String
  /// The trainer's options, as they were given.
  package var options: JSONValue
  /// What training chose where the options left it free.
  package var recipe: JSONValue
  /// The recipe in a few words.
  package var summary: String
  package var exampleCount: Int
  /// How often each of the model's labels came up in the training data.
  package var labelCounts: [Int]
  package var dataFingerprint: String
  /// The fingerprint of the model whose settings were copied.
  package var parent: String?
  /// The column that the labels were taken from, if one was named.
  package var labelColumn: String?
  package var validation: ScoreSummary?
  package var test: ScoreSummary?

  package init(
    algorithm: String, options: JSONValue = [:], recipe: JSONValue = [:], summary: String = "",
    exampleCount: Int,
    labelCounts: [Int], dataFingerprint: String
  ) {
    self.algorithm = algorithm
    self.options = options
    self.recipe = recipe
    self.summary = summary
    self.exampleCount = exampleCount
    self.labelCounts = labelCounts
    self.dataFingerprint = dataFingerprint
  }

  package var json: JSONValue {
    var json: JSONValue = [
      "algorithm": JSONValue(algorithm), "options": options, "recipe": recipe, "summary": JSONValue(summary),
      "example_count": JSONValue(exampleCount), "label_counts": .array(labelCounts.map { JSONValue($0) }),
      "data_fingerprint": JSONValue(dataFingerprint), "parent": JSONValue(parent),
      "validation": validation?.json ?? .null, "test": test?.json ?? .null,
    ]
    json["label_column"] = labelColumn.map(JSONValue.string)
    return json
  }

  init(json: JSONValue?) {
    self.init(
      algorithm: json?["algorithm"]?.string ?? "", options: json?["options"] ?? [:],
      recipe: json?["recipe"] ?? [:], summary: json?["summary"]?.string ?? "",
      exampleCount: json?["example_count"]?.integer ?? 0,
      labelCounts: json?["label_counts"]?.array?.compactMap(\.integer) ?? [],
      dataFingerprint: json?["data_fingerprint"]?.string ?? "")
    parent = json?["parent"]?.string
    labelColumn = json?["label_column"]?.string
    validation = ScoreSummary(json: json?["validation"])
    test = ScoreSummary(json: json?["test"])
  }
}
