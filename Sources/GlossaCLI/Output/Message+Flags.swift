import GlossaWorkflows

extension Message {
  /// The settings whose flags are not just their names in kebab case.
  private static let flags = [
    "binCount": "--bins",
    "characterNGrams": "--char-ngrams",
    "drawsLearningCurve": "--learning-curve",
    "excludedLabels": "--exclude-label",
    "explains": "--explain",
    "fillingCount": "--fillings",
    "findsSuspects": "--suspects",
    "foldCount": "--folds",
    "hasHeader": "--header",
    "hints": "--hint",
    "ignoresLabels": "--ignore-labels",
    "includedLabels": "--labels",
    "isOrdered": "--ordered",
    "isPretokenized": "--pretokenized",
    "isRandom": "--random",
    "keepsColumns": "--keep-columns",
    "keepsLabelsExact": "--exact-labels",
    "kind": "--for",
    "labelMap": "--map-label",
    "maximumConnections": "--max-connections",
    "maximumSize": "--max-size",
    "minimumCount": "--min-count",
    "minimumWordLength": "--min-word-length",
    "offsetUnit": "--offsets",
    "output": "-o",
    "outputFormat": "--to",
    "quantizes": "--quantize",
    "quoting": "--quote",
    "refits": "--refit",
    "showsPieces": "--pieces",
    "skipsBadRows": "--skip-bad-rows",
    "textColumns": "--text-column",
    "topicCount": "--topics",
    "tuning": "--tune",
    "wordNGrams": "--word-ngrams",
  ]

  /// The commands that do the jobs of the library's types.
  private static let jobs = [
    "AssistantTrainer": "train assistant",
    "ClassifierTrainer": "train classifier",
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

  /// Settings as a command line has them, ready to be pasted into a shell.
  static let flagSpelling: Spelling = { setting, value in
    if let job = jobs[setting] { return "`glossa \(job)\(value.map { " " + $0 } ?? "")`" }
    let flag =
      flags[setting] ?? "--" + setting.map { $0.isUppercase ? "-" + $0.lowercased() : "\($0)" }.joined()
    guard let value else { return flag }
    return flag + " "
      + (setting == "hasHeader" ? (["false", "no"].contains(value) ? "no" : "yes") : shellWord(value))
  }

  /// This message with its settings spelled as flags and commands.
  var withFlags: String { spelled(by: Self.flagSpelling) }

  /// `text` in quotes, unless a shell takes it for one word as it is and it cannot pass for punctuation.
  static func shellWord(_ text: String) -> String {
    let isPlain = text.allSatisfy { $0.isLetter || $0.isNumber || "_-.,=/".contains($0) }
    return text == "-" || isPlain && text.contains { $0.isLetter || $0.isNumber }
      ? text : "'" + text.replacing("'", with: #"'\''"#) + "'"
  }
}
