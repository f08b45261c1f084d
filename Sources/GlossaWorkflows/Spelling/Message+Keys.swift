extension Message {
  /// The settings whose keys are not just their names in snake case.
  private static let keys = [
    "binCount": "bins",
    "characterNGrams": "char_ngrams",
    "drawsLearningCurve": "learning_curve",
    "excludedLabels": "exclude_label",
    "explains": "explain",
    "fillingCount": "fillings",
    "findsSuspects": "suspects",
    "foldCount": "folds",
    "hasHeader": "header",
    "hints": "hint",
    "ignoresLabels": "ignore_labels",
    "includedLabels": "labels",
    "isOrdered": "ordered",
    "isPretokenized": "pretokenized",
    "isRandom": "random",
    "keepsColumns": "keep_columns",
    "keepsLabelsExact": "exact_labels",
    "kind": "for",
    "labelMap": "map_label",
    "maximumConnections": "max_connections",
    "maximumMemory": "max_memory",
    "maximumSize": "max_size",
    "minimumCount": "min_count",
    "minimumWordLength": "min_word_length",
    "offsetUnit": "offsets",
    "outputFormat": "to",
    "parts": "only",
    "quantizes": "quantize",
    "quoting": "quote",
    "refits": "refit",
    "showsPieces": "pieces",
    "skipsBadRows": "skip_bad_rows",
    "textColumns": "text_column",
    "topicCount": "topics",
    "tuning": "tune",
    "wordNGrams": "word_ngrams",
  ]

  /// The workflows that do the jobs of the library's types.
  package static let workflows = [
    "AssistantTrainer": "train assistant",
    "ClassifierTrainer": "train classifier",
    "DiscoveryRequest": "discover",
    "GazetteerTrainer": "train gazetteer",
    "LemmatizerTrainer": "train lemmatizer",
    "SelectionRequest": "select",
    "TaggerTrainer": "train tagger",
    "Trainer": "train",
    "check": "check",
    "distill": "distill",
    "edit": "edit",
    "evaluate": "evaluate",
  ]

  /// What a JSON request calls a setting. A command line's flag has the same words.
  package static func key(of setting: String) -> String {
    keys[setting] ?? setting.map { $0.isUppercase ? "_" + $0.lowercased() : "\($0)" }.joined()
  }

  /// Settings as a JSON request has them, which are also Python's keywords.
  package static let keySpelling: Spelling = { setting, value in
    if let workflow = workflows[setting] { return "`\(workflow)\(value.map { " " + $0 } ?? "")`" }
    guard let value else { return "`\(key(of: setting))`" }
    var json = JSONValue.string(value)
    if setting == "hasHeader" { json = JSONValue(!["false", "no"].contains(value)) }
    if case .number(value)? = try? JSONValue(parsing: value) { json = .number(value) }
    return "`\(key(of: setting))=\(json.text())`"
  }
}
