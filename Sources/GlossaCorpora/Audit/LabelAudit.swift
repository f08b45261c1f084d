import Glossa

/// The checks on a corpus's labels. Those of tagged sentences are their spans' labels, or their plain tags.
struct LabelAudit {
  /// A label with fewer examples than this is rare.
  private static let rareCount = 5

  private let log: WarningLog
  private let kind: ExampleKind
  private let column: String?
  /// Each label, most frequent first, with the first place that has it.
  private let labels: [(name: String, count: Int, location: RowLocation)]

  init<Example>(_ corpus: Corpus<Example>, log: WarningLog) {
    self.log = log
    kind = Example.kind
    column = corpus.labelColumn
    var answers = corpus.examples.mapInParallel { $0.answers }
    if kind == .taggedSentence, case let scheme = TagScheme(detectingIn: answers), scheme.marksSpans {
      let isWellFormed = answers.mapInParallel(scheme.isWellFormed)
      for index in answers.indices where !isWellFormed[index] {
        log.count(.illFormedTags, at: corpus.locations[index], corpus[index].plainText.quoted(limit: 40))
      }
      answers = answers.mapInParallel { scheme.spans(in: $0).map(\.label) }
    }
    let found = AnswerNumbers(answers: answers)
    labels = found.names.indices.map {
      (found.names[$0], found.counts[$0], corpus.locations[found.firsts[$0]])
    }
    .sorted { ($1.1, $0.0) < ($0.1, $1.0) }
  }

  var largestShare: Double {
    Double(labels.first?.count ?? 0) / Double(max(labels.reduce(0) { $0 + $1.count }, 1))
  }

  func checkCounts() {
    for label in labels.reversed() where label.count < Self.rareCount {
      log.count(
        .rareLabel, at: label.location, "\(label.name.quoted()) has \(label.count.counted("example"))")
    }
    guard kind == .labeledText, let most = labels.first, let least = labels.last,
      most.count >= 5 * least.count, most.count >= 10
    else { return }
    log.add(
      "imbalance",
      "the labels are imbalanced: \(most.name.quoted()) has \(most.count.counted("example")) (\(largestShare.asPercentage)) and"
        + " \(least.name.quoted()) has \(least.count.grouped); judge a model by macro F1 rather than by accuracy"
    )
  }

  func checkSpellings() {
    var seen: [String: String] = [:]
    let frequent = labels.prefix(200).filter { $0.count >= 10 && $0.name.count >= 5 }.map(\.name)
    for (rank, label) in labels.enumerated() {
      let outline = Self.outline(of: label.name)
      // Only the few rarest are tried as slips of the pen, since each is compared with every frequent label.
      let isSlip =
        kind == .labeledText && label.count <= 2 && rank >= labels.count - 20 && labels.count <= 200
      if let twin = seen[outline] ?? (isSlip ? frequent.nearest(to: label.name) : nil) {
        let merge = "\(label.name)=\(twin)"
        log.count(
          .similarLabel, at: label.location,
          wording: "\(label.name.quoted()) and \(twin.quoted()); \(setting: "labelMap", merge) merges them")
      } else if !outline.isEmpty {
        seen[outline] = label.name
      }
      if kind == .labeledText,
        ["nan", "null", "n/a", "#n/a", "undefined", "?"].contains(label.name.lowercased())
      {
        log.count(.placeholderLabel, at: label.location, label.name.quoted())
      }
    }
    guard kind == .labeledText else { return }
    suggestSeparator()
    suggestMergingRatings()
  }

  /// A label without what typing adds by accident: case, full-width forms, separators and a final stop.
  private static func outline(of label: String) -> String {
    let narrow = label.unicodeScalars.map {
      (0xFF01...0xFF5E).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xFEE0)) : $0
    }
    var text = String(String.UnicodeScalarView(narrow)).lowercased()[...]
    while let last = text.last, ".,;:!。\"'".contains(last) { text.removeLast() }
    text = text.drop(while: "\"'".contains)
    return text.prefix(1) + text.dropFirst().filter { !$0.isWhitespace && $0 != "_" && $0 != "-" }
  }

  private func suggestSeparator() {
    let names = Set(labels.map(\.name))
    for separator in ",;|#+ " {
      let packed = labels.filter {
        let pieces = JoinedLabels.pieces(of: $0.name, partedBy: separator)
        // One name may well hold another, as "very good" does, so with spaces every piece has to be a label.
        return pieces.count > 1
          && (separator == " " ? pieces.allSatisfy(names.contains) : pieces.contains(where: names.contains))
      }
      guard let first = packed.first else { continue }
      log.add(
        "packed_labels",
        "\(first.name.quoted()) is read as one label; if it is several, pass \(setting: "labelSeparator", String(separator))",
        at: first.location)
    }
  }

  private func suggestMergingRatings() {
    let ratings = labels.compactMap { label in
      label.name.words.first.flatMap { Double($0) }.map { (name: label.name, value: $0) }
    }
    .sorted { $0.value < $1.value }
    guard ratings.count == labels.count, (3...11).contains(ratings.count),
      ratings.allSatisfy({ (0...10).contains($0.value) }),
      let low = ratings.first?.value, let high = ratings.last?.value
    else { return }
    let isNamed =
      column?.nameParts.contains(where: ["stars", "star", "rating", "score", "overall"].contains) == true
    guard isNamed || low == 1 && high == 5 else { return }
    let middle = high <= 5 ? 3.0...3.0 : 5.0...6.0
    func merge(_ name: String, where isIncluded: (Double) -> Bool) -> Message? {
      let old = ratings.filter { isIncluded($0.value) }.map(\.name)
      return old.isEmpty ? nil : "\(setting: "labelMap", old.joined(separator: ",") + "=" + name)"
    }
    let merges = [
      merge("negative") { $0 < middle.lowerBound }, merge("neutral", where: middle.contains),
      merge("positive") { $0 > middle.upperBound },
    ]
    log.add(
      "ratings",
      "the labels look like ratings, and neighbouring ratings are hard to tell apart; \(setting: "isOrdered") predicts a score, or to merge them, pass"
        + " \(merges.compactMap { $0 }.joined(separator: " "))")
  }

  func compare(with test: LabelAudit) {
    let (trained, tested) = (Set(labels.map(\.name)), Set(test.labels.map(\.name)))
    guard !trained.isEmpty, !tested.isEmpty else { return }
    for label in labels where !tested.contains(label.name) {
      log.count(
        .untestedLabel, at: label.location, "\(label.name.quoted()), with \(label.count.counted("example"))")
    }
    for label in test.labels where !trained.contains(label.name) {
      log.count(
        .untrainedLabel, at: label.location, "\(label.name.quoted()), with \(label.count.counted("example"))")
    }
  }
}

extension Concern {
  static let rareLabel = Concern(
    "rare_label", "label", "with fewer than 5 examples; add more, or merge with \(setting: "labelMap")")
  static let similarLabel = Concern("similar_label", "label", "much like another")
  static let placeholderLabel = Concern(
    "placeholder_label", "label",
    "that may stand for a missing value; \(setting: "excludedLabels") leaves one out")
  static let illFormedTags = Concern(
    "ill_formed_tags", "sentence", "with a span that starts or ends with the wrong prefix")
  static let untestedLabel = Concern(
    "label_not_in_test", "training label",
    "that the test data lacks; \(setting: "excludedLabels") leaves out one that does not belong")
  static let untrainedLabel = Concern(
    "label_not_in_training", "test label", "that the training data lacks, and that no model can predict")
}
