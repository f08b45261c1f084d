/// What a labelling session and its background learner share, under one lock.
struct SessionState {
  /// Each row's text.
  let texts: [String]
  var queue: LabelingQueue
  var store: AnnotationStore

  // What the learner has found.
  var suggestions: [Int: Suggestion] = [:]
  var estimate: LabelingEstimate?
  var embeddedShare = 0.0
  var problem: String?

  private let rowsByText: [String: Int]

  init(texts: [String], queue: LabelingQueue, store: AnnotationStore) {
    self.texts = texts
    self.queue = queue
    self.store = store
    rowsByText = Dictionary(zip(texts, 0...)) { first, _ in first }
  }

  /// Tells whether a row had been answered or skipped when this was read.
  var isDone: (Int) -> Bool { { [texts, store] in store.isDone(texts[$0]) } }

  /// Each row's last answer, oldest first. Another process's answers about other texts are left out.
  var answers: [AnsweredRow] {
    var seen: Set<Int> = []
    let newestFirst = store.entries.reversed().compactMap { entry -> AnsweredRow? in
      // Equal strings may differ in their bytes, which spans count.
      guard let row = rowsByText[entry.text], seen.insert(row).inserted,
        entry.annotation.spans.isEmpty || texts[row].utf8.elementsEqual(entry.text.utf8)
      else { return nil }
      return AnsweredRow(row: row, annotation: entry.annotation)
    }
    return newestFirst.reversed()
  }

  func progress(textCount: Int) -> LabelingProgress {
    let recent = store.entries.suffix(6).reversed().compactMap { entry in
      rowsByText[entry.text].map { ($0, String(entry.text.prefix(100)), entry.annotation.names) }
    }
    return LabelingProgress(
      output: store.path, textCount: textCount, labeledCount: store.entries.count,
      skippedCount: store.skippedCount, labels: store.labels, estimate: estimate, kind: store.kind,
      recent: recent, embeddedShare: embeddedShare, problem: problem)
  }
}
