/// What a model is, how it was made and how well it did.
public struct ModelDescription: WorkflowResult {
  /// Something that only one kind of model has.
  private struct Fact {
    /// Its name in JSON.
    let key: String
    /// Its name for people.
    let title: String
    let value: JSONValue
  }

  /// The model.
  public let file: ModelFile
  /// Each label's strongest features, if they were asked for.
  public private(set) var features: [String: [WeightedFeature]]?

  private var facts: [Fact] = []
  private let encoder: TextEncoder?

  /// Loads the model, so that a file that cannot be run is refused here too.
  init(_ file: ModelFile, featureCount: Int?) throws {
    self.file = file
    encoder = try file.load(kind: file.kind, TextEncoder.first(in:))
    switch file.kind {
    case TextClassifier.kind:
      let classifier = try TextClassifier(file: file)
      let extractor = classifier.scorer.features
      facts = [
        Fact(key: "multi_label", title: "Several labels", value: JSONValue(classifier.isMultiLabel)),
        Fact(key: "ordered", title: "Ordered labels", value: JSONValue(classifier.isOrdered)),
        Fact(key: "threshold", title: "Threshold", value: JSONValue(classifier.threshold)),
        Fact(key: "feature_count", title: "Features", value: JSONValue(extractor?.featureCount)),
        Fact(key: "markup", title: "Markup", value: JSONValue(extractor?.rules.settings.markup.name)),
      ]
      features = featureCount.map(classifier.strongestFeatures)
    case "tagger":
      let tagger = try WordTagger(file: file)
      facts = [
        Fact(key: "tag_scheme", title: "Tag scheme", value: JSONValue(tagger.scheme.kind.rawValue)),
        Fact(
          key: "outside_tag", title: "Outside tag",
          value: JSONValue(tagger.scheme.marksSpans ? tagger.scheme.outsideTag : nil)),
        Fact(key: "feature_count", title: "Features", value: JSONValue(tagger.featureCount)),
        Fact(key: "term_count", title: "Listed terms", value: JSONValue(tagger.gazetteerTerms?.count)),
      ]
      features = featureCount.map(tagger.strongestFeatures)
    case Assistant.kind:
      let assistant = try Assistant(file: file)
      let slots = file.labels.map { JSONValue.Member($0, JSONValue(assistant.slotNames(of: $0))) }
      facts = [
        Fact(key: "threshold", title: "Threshold", value: JSONValue(assistant.threshold)),
        Fact(key: "slots", title: "Slots", value: .object(slots)),
        Fact(key: "wording_count", title: "Listed wordings", value: JSONValue(assistant.values.count)),
      ]
      features = featureCount.map(assistant.classifier.strongestFeatures)
    case "gazetteer":
      facts = [
        Fact(key: "term_count", title: "Terms", value: JSONValue(try Gazetteer(file: file).terms.count))
      ]
    case "lemmatizer": _ = try Lemmatizer(file: file)
    default: throw file.root.unknownKind.located(file: file.path)
    }
  }

  /// The description as one line of JSON.
  public var json: String {
    let record = file.training
    var metadata = file.metadata.json
    metadata["additional"] = nil
    for (key, value) in file.metadata.additional.sorted(by: { $0.key < $1.key }) where metadata[key] == nil {
      metadata[key] = JSONValue(value)
    }
    var json: JSONValue = [
      "kind": JSONValue(file.kind), "format_version": JSONValue(file.formatVersion),
      "fingerprint": JSONValue(file.fingerprint), "labels": JSONValue(file.labels), "metadata": metadata,
      "language": JSONValue(file.language), "byte_count": JSONValue(file.byteCount),
      "text_columns": JSONValue(file.textColumns), "algorithm": JSONValue(record.algorithm),
      "options": record.options, "recipe": record.recipe, "example_count": JSONValue(record.exampleCount),
      "label_counts": .object(zip(file.labels, record.labelCounts).map { .init($0, JSONValue($1)) }),
      "data_fingerprint": JSONValue(record.dataFingerprint), "parent": JSONValue(record.parent),
      "validation": Self.json(record.validation), "test": Self.json(record.test),
    ]
    for fact in facts { json[fact.key] = fact.value }
    json["encoder"] = encoder?.json
    json["top_features"] = rankedFeatures.map { ranked in
      .object(
        ranked.map {
          .init($0, .array($1.map { ["name": JSONValue($0.name), "weight": JSONValue(Float($0.weight))] }))
        })
    }
    return json.text()
  }

  /// The description for people: what there is to say, under a title each.
  package var entries: [(term: String, meaning: String)] {
    let record = file.training
    let metadata = file.metadata
    let labels = file.labels.enumerated().map { index, label in
      record.labelCounts.count == file.labels.count
        ? "\(label) (\(record.labelCounts[index].grouped))" : label
    }
    var lines: [(String, String?)] = [
      ("Kind", file.kind), ("Version", metadata.version), ("Author", metadata.author),
      ("Description", metadata.description), ("License", metadata.license),
    ]
    for (key, value) in metadata.additional.sorted(by: { $0.key < $1.key }) { lines.append((key, value)) }
    lines.append(("Language", file.language))
    lines.append(("Recipe", record.summary))
    let data = "\(record.exampleCount.counted("example")) (fingerprint \(record.dataFingerprint))"
    lines.append(("Trained on", record.algorithm == TrainingRecord.imported ? nil : data))
    lines.append(("Text columns", file.textColumns.listed()))
    lines.append(("Labels", labels.listed(limit: 30)))
    for fact in facts { lines.append((fact.title, Self.text(fact.value))) }
    lines.append(("Encoder", encoder?.description))
    lines.append(("Held out", record.validation.map(Self.text)))
    lines.append(("Test", record.test.map(Self.text)))
    lines.append(("Parent", record.parent))
    lines.append(("Fingerprint", file.fingerprint))
    lines.append(
      ("File", "\(file.byteCount.asFileSize), format version \(file.formatVersion), checksum verified"))
    return lines.compactMap { title, value in value.flatMap { $0.isEmpty ? nil : (title, $0) } }
  }

  /// The strongest features by label, in the labels' alphabetical order.
  package var rankedFeatures: [(String, [WeightedFeature])]? {
    features?.sorted { $0.key < $1.key }.map { ($0, $1) }
  }

  private static func json(_ scores: ScoreSummary?) -> JSONValue {
    guard var json = scores?.json else { return .null }
    let metrics = json["metrics"]?.members ?? []
    json["metrics"] = nil
    return .object((json.members ?? []) + metrics)
  }

  private static func text(_ value: JSONValue) -> String? {
    if let lists = value.members?.filter({ $0.value.array?.isEmpty == false }) {
      let items = lists.map {
        "\($0.key) (\(($0.value.array ?? []).compactMap(\.string).joined(separator: ", ")))"
      }
      return items.listed(limit: 30)
    }
    return value == .null || value == .boolean(false)
      ? nil : value.boolean != nil ? "yes" : value.string ?? value.integer?.grouped ?? value.text()
  }

  private static func text(_ scores: ScoreSummary) -> String {
    let names = [
      ("exact_match", "exact match"), ("span_f1", "span F1"), ("micro_f1", "micro F1"),
      ("accuracy", "accuracy"), ("macro_f1", "macro F1"),
    ]
    var figures = names.compactMap { key, name in scores.metrics[key].map { "\(name) \($0.asPercentage)" } }
    if let error = scores.metrics["mean_absolute_error"] {
      figures.append("mean absolute error \(error.fixed(3))")
    }
    return
      "\(figures.joined(separator: ", ")), on \(scores.exampleCount.counted("example")) from \(scores.source)"
  }
}
