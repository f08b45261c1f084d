import Glossa
import GlossaEvaluation

// The sentences and tables that the terminal and both kinds of report share.

extension Drift {
  /// One titled table of findings.
  struct Finding {
    let id: String
    let title: String
    let introduction: String
    let table: TextTable
  }

  var noun: String { isOfSentences ? "sentence" : "text" }
  var accuracyName: String { isOfSentences ? "token accuracy" : "accuracy" }

  /// "p < 0.001" or "p = 0.42".
  var pValueText: String { pValue < 0.001 ? "p < 0.001" : "p = " + pValue.fixed(pValue < 0.1 ? 3 : 2) }

  /// Whether the texts have drifted, as a sentence.
  package var verdict: String {
    isDrifted
      ? "The \(noun)s have drifted from the reference (\(pValueText))."
      : "No drift was found in \(textCount.counted(noun)) (\(pValueText))."
  }

  /// What the figures come to, a sentence each.
  var remarks: [String] {
    let before = referenceAccuracy.map { ", where held-out examples gave \($0.asPercentage)" } ?? ""
    var remarks = ["The \(accuracyName) is likely to be about \(estimatedAccuracy.asPercentage)\(before)."]
    if unfamiliarShare > 0 {
      remarks.insert("About \(unfamiliarShare.asPercentage) of them are unfamiliar.", at: 0)
    }
    if estimatedAccuracyIfLabelsApply - estimatedAccuracy >= 0.005 {
      remarks.append(
        "If the model's labels suit the unfamiliar texts too, it may be up to \(estimatedAccuracyIfLabelsApply.asPercentage)."
      )
    }
    return remarks
  }

  /// What to do about it, if anything.
  var advice: Message? {
    guard isDrifted else { return nil }
    return
      "Next: label some of these texts and train again. \(setting: "SelectionRequest") picks the rows that teach most."
  }

  /// The tables that have rows, each cut to `limit`.
  func findings(limit: Int) -> [Finding] {
    func before(_ share: Double) -> String { share == 0 ? "rare" : share.asPercentage }
    let shifts = labelShifts.prefix(limit).map {
      [$0.label, $0.referenceShare.asPercentage, $0.share.asPercentage]
    }
    let terms = newTerms.prefix(limit).map {
      [$0.term, before($0.referenceShare), $0.share.asPercentage]
    }
    let topics = newTopics.prefix(limit).map {
      [$0.keywords.prefix(4).joined(separator: ", "), $0.examples.first ?? "", $0.count.grouped]
    }
    let others = changes.map { [$0.description, before($0.referenceShare), $0.share.asPercentage] }
    let things = isOfSentences ? "Sentences" : "Texts"
    return [
      Finding(
        id: "shifts", title: "Labels that grew or shrank", introduction: "",
        table: TextTable(header: ["Label", "Before", "Now"], rows: shifts)),
      Finding(
        id: "words", title: "New words",
        introduction:
          "The share of the \(noun)s that have each word, which is at least three times what it was.",
        table: TextTable(header: ["Word", "Before", "Now"], rows: terms)),
      Finding(
        id: "topics", title: "New topics", introduction: "\(things) that have new words in common.",
        table: TextTable(header: ["Keywords", "Example", things], rows: topics, textColumns: 2)),
      Finding(
        id: "changes", title: "Other changes", introduction: "What else clearly more of the \(noun)s do.",
        table: TextTable(header: ["\(things) that", "Before", "Now"], rows: others)),
    ]
    .filter { !$0.table.rows.isEmpty }
  }

  /// All of it, for a terminal or Markdown.
  package func passages(spelling: Message.Spelling) -> [Passage] {
    let tables: [Passage] = findings(limit: 10).flatMap { [Passage.heading($0.title), .table($0.table)] }
    let next: [Passage] = advice.map { [.paragraph($0.spelled(by: spelling))] } ?? []
    return [.paragraph(([verdict] + remarks).joined(separator: " "))] + tables + next
  }
}

extension TextTest.Sign {
  /// What the texts that show it do.
  var description: String {
    switch kind {
    case .measure(.long): "are unusually long"
    case .measure(.short): "are unusually short"
    case .measure(.unknownWords): "have many unknown words"
    case .measure(.rareWords): "have many rare words"
    case .measure(.missingWords): "lack the usual words"
    case .trait(.noCapitals): "have no capitals"
    case .trait(.word(let word)): "have \(word.quoted(limit: 30))"
    case .trait(.opening(let word)): "start with \(word.quoted(limit: 30))"
    case .trait(.closing(let word)): "end with \(word.quoted(limit: 30))"
    }
  }
}
