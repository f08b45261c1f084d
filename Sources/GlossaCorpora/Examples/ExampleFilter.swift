import Glossa

/// Picks from a stream the rows that are examples of one kind, and explains it if there are none.
final class ExampleFilter {
  let rows: RowStream
  private let kind: ExampleKind
  /// Whether a row needs a label or tags, rather than just a text.
  private let needsAnswers: Bool
  /// Whether tagged sentences need labels too. One with no spans then has no slots, rather than no answer.
  private let areUtterances: Bool
  private var listedSlots: ListedSlots?
  /// The position among the detections of the file that the last rows came from.
  private var fileIndex: Int?
  private var isEmpty = true

  init(_ rows: RowStream, kind: ExampleKind, needsAnswers: Bool = true, areUtterances: Bool = false) {
    self.rows = rows
    self.kind = kind
    self.needsAnswers = needsAnswers
    self.areUtterances = areUtterances
  }

  /// Hands the next examples, of which there is at least one, to `take`. Returns `false` at the end.
  func readBatch(_ take: (borrowing DataRow) -> Void) throws -> Bool {
    var hasTaken = false
    // A row is large, and only as `inout` is an array's element sure not to be copied.
    func offer(_ row: inout DataRow) {
      guard isExample(&row) else { return }
      take(row)
      hasTaken = true
    }
    while !hasTaken, var batch = try rows.nextBatch() {
      if fileIndex != rows.detections.count - 1 {
        try checkKind()
        listedSlots = ListedSlots(rows.detections.last?.detection.slotValues ?? [])
      }
      fileIndex = rows.detections.count - 1
      for index in batch.indices where areUtterances && batch[index].spans == nil { batch[index].spans = [] }
      if kind == .taggedSentence { batch.tagSpans(noting: rows.log) }
      for index in batch.indices {
        listedSlots?.mark(&batch[index])
        offer(&batch[index])
      }
    }
    if !hasTaken { try checkKind() }
    if isEmpty, !hasTaken { throw emptiness }
    isEmpty = false
    return hasTaken
  }

  private func isExample(_ row: inout DataRow) -> Bool {
    guard !row.isDamaged else { return false }
    let lack: Concern? =
      switch kind {
      case .labeledText:
        row.text.isBlank ? .missingText : row.labels.isEmpty && needsAnswers ? .missingLabel : nil
      case .taggedSentence where areUtterances && row.labels.isEmpty && !row.text.isBlank: .missingLabel
      case .taggedSentence:
        row.tokens?.isEmpty ?? row.text.isBlank
          ? .missingText : row.tags == nil && needsAnswers ? .missingTags : nil
      }
    if let lack {
      rows.log.count(lack, at: row.location, row.text.isBlank ? nil : row.text.quoted(limit: 40))
    }
    return lack == nil
  }

  /// Throws if the file that has just ended held no answers of this kind. Until then, they may still appear.
  private func checkKind() throws {
    guard needsAnswers, let fileIndex else { return }
    let (file, found) = rows.detections[fileIndex]
    // With no sound row to judge by, the damage says more.
    if found.columns.isEmpty { return }
    if areUtterances, found.hasLabels, !found.hasTags, listedSlots == nil {
      rows.log.add(
        "no_slots",
        "\(file) marks no slots, so its utterances are taken to have none. Mark them as in [large](size), or give \(setting: "tagColumn")"
      )
    }
    guard kind == .labeledText || areUtterances ? !found.hasLabels : !found.hasTags else { return }
    let error =
      areUtterances && found.hasTags
      ? found.lackOfIntents : found.lack(of: areUtterances ? .labeledText : kind)
    throw error.located(file: file)
  }

  private var emptiness: GlossaError {
    let reasons = rows.warnings.filter { $0.kind != "other_column" }.prefix(3).map {
      $0.wording + ($0.occurrences.first.map { ", as at \($0.wording)" } ?? "")
    }
    let unselected: [Message] =
      rows.finisher.unselectedCount > 0
      ? ["\(rows.finisher.unselectedCount.counted("row")) with labels that were not selected"] : []
    let why = (unselected + reasons).joined(separator: "; ")
    return GlossaError(
      cause: why.isEmpty ? "there are no examples in it" : "there are no examples in it: \(why)",
      remedy: why.isEmpty
        ? "Check that it is the right file, and that it was saved whole."
        : "Check the columns and labels that are read.",
      kind: .data
    ).located(file: rows.name)
  }
}

extension Detection {
  fileprivate var lackOfIntents: GlossaError {
    GlossaError(
      "this holds tagged sentences, but an assistant needs an intent for each too",
      remedy: "Name the intents' column with \(setting: "labelColumn"), or use \(setting: "TaggerTrainer").")
  }

  /// The error for data that holds no examples of `kind`.
  fileprivate func lack(of kind: ExampleKind) -> GlossaError {
    let choices = columns.map { Column(name: $0).title }.listed(conjunction: "or", limit: 30)
    switch kind {
    case _ where hidesAnswers:
      return GlossaError(
        "it is unlabelled: every answer is -1, as in a test part whose answers are kept secret",
        remedy: "Use the validation part's file, or another that has answers.")
    case .labeledText where hasTags:
      return GlossaError(
        "this holds tagged sentences, but a classifier needs labelled texts",
        remedy: "Use \(setting: "TaggerTrainer"), or a tagger's model"
          + (columns.count > 2 ? ", or name a \(setting: "labelColumn")." : "."))
    case .labeledText where columns.count > 1 && format != .folders:
      return GlossaError(
        "no column holds labels",
        remedy:
          "Give \(setting: "labelColumn") one of \(choices). If there are none yet, start with \(setting: "DiscoveryRequest")."
      )
    case .labeledText:
      return GlossaError(
        "read as \(summary), it has no labels",
        remedy:
          "Give a table with a label column, or a folder for each label; \(setting: "format") and \(setting: "delimiter") overrule the guess."
      )
    case .taggedSentence where hasLabels:
      return GlossaError(
        "this holds labelled texts, but a tagger needs tags or spans",
        remedy:
          "Use \(setting: "ClassifierTrainer"), or a classifier's model, or mark spans as in [iPhone](Product)."
      )
    case .taggedSentence:
      return GlossaError(
        "read as \(summary), it has no tags or spans",
        remedy: "Mark spans as in [iPhone](Product)"
          + (columns.count > 1
            ? ", or give \(setting: "tokenColumn") and \(setting: "tagColumn") one of \(choices)." : "."))
    }
  }
}

extension Concern {
  static let missingText = Concern("missing_text", "row", "with no text left out")
  static let missingLabel = Concern("missing_label", "row", "with no label left out")
  static let missingTags = Concern("missing_tags", "row", "with no tags left out")
}
