import Glossa

/// Does for rows what is the same in every format: places spans, cleans labels, and deals with damage.
struct RowFinisher {
  private let context: ReadingContext
  private let selection: LabelSelection
  /// Whether the label options apply to spans and tags rather than to whole texts.
  private let selectsTags: Bool
  private var offsets: OffsetResolver
  private var pieces = SpanPieces()
  private var labels: LabelCleaner
  private var spanLabels: LabelCleaner
  private var hasReported = false

  /// How many rows were left out because the options do not select their labels.
  private(set) var unselectedCount = 0

  /// - Parameter found: What the data is, for a purpose that does not say.
  init(context: ReadingContext, found: ExampleKind) {
    let options = context.options
    self.context = context
    selection = LabelSelection(options)
    selectsTags =
      if case .examples(let kind) = context.purpose { kind == .taggedSentence } else {
        found == .taggedSentence && context.purpose != .utterances
      }
    offsets = OffsetResolver(options: options)
    // The options are for one sort of label; the other sort is only merged.
    var merging = ReadingOptions()
    merging.keepsLabelsExact = options.keepsLabelsExact
    labels = LabelCleaner(selectsTags ? merging : options)
    spanLabels = LabelCleaner(selectsTags ? options : merging)
  }

  /// Finishes a batch, and removes the rows that are left out.
  mutating func finish(_ rows: inout [DataRow]) throws {
    if context.purpose.wantsTags {
      if selectsTags { try dropExcludedSpans(of: &rows) }
      offsets.resolve(&rows)
      pieces.join(in: &rows)
    }
    if selectsTags { selection.apply(toTagsOf: &rows) }
    var keptCount = 0
    for index in rows.indices where try finish(&rows[index]) {
      if keptCount != index { rows.swapAt(keptCount, index) }
      keptCount += 1
    }
    rows.removeLast(rows.count - keptCount)
  }

  /// Forgets what one file has shown, since the next may differ, and returns that for the summary.
  mutating func endFile() -> [String] {
    let details = offsets.reading.map { ["offsets in \($0)"] } ?? []
    offsets = OffsetResolver(options: context.options)
    pieces = SpanPieces()
    return details
  }

  /// A function that gives a finished row's labels the spellings that the whole data prefers, if any differ.
  var respelling: ((DataRow) -> DataRow)? {
    let (labels, spans) = (labels.preferredSpellings, spanLabels.preferredSpellings)
    guard !labels.isEmpty || !spans.isEmpty else { return nil }
    return { row in
      var row = row
      row.labels = row.labels.map { labels[$0] ?? $0 }
      row.spans = row.spans?.map { MarkedSpan(range: $0.range, label: spans[$0.label] ?? $0.label) }
      // Tags that were made from spans are IOB2.
      row.tags = row.tags?.map { tag in spans[String(tag.dropFirst(2))].map { tag.prefix(2) + $0 } ?? tag }
      return row
    }
  }

  /// Logs, once, the labels that were merged and the options that named no label.
  mutating func reportLabels(asRespelled: Bool) {
    guard !hasReported, context.purpose != .prediction else { return }
    hasReported = true
    for cleaner in [labels, spanLabels] {
      cleaner.reportMerges(to: context.log, respelled: asRespelled ? cleaner.preferredSpellings : [:])
      cleaner.reportUnusedOptions(to: context.log)
    }
  }

  /// Drops the spans whose labels are excluded by name, before they can push out those that they overlap.
  private mutating func dropExcludedSpans(of rows: inout [DataRow]) throws {
    let excluded = Set(context.options.excludedLabels.map(selection.key))
    guard !excluded.isEmpty else { return }
    for index in rows.indices {
      let location = rows[index].location
      try rows[index].offsetSpans?.removeAll { span in
        try excluded.contains(selection.key(span.label)) && spanLabels.clean(span.label, at: location).isEmpty
      }
    }
  }

  /// Returns whether to keep the row.
  private mutating func finish(_ row: inout DataRow) throws -> Bool {
    if row.text.utf8.count > Limits.rowSize {
      row = DataRow(damagedAt: row.location, Limits.longRowProblem, remedy: "Shorten it.")
    }
    if context.options.skipsBadRows { row.checkDecoding() }
    if row.isDamaged, let error = row.error {
      guard context.options.skipsBadRows else { throw error.suggestingSkip }
      context.log.count(.damagedRow, at: row.location, error.problem)
      return true
    }
    let isPredicting = context.purpose == .prediction
    if let omission = row.omission, !isPredicting {
      context.log.count(omission, at: row.location)
      return false
    }
    guard try isPredicting && selection.isEmpty || cleanLabels(of: &row) else {
      unselectedCount += 1
      return false
    }
    context.log.takeNotes(of: &row)
    return true
  }

  /// Returns whether the row still has a label, or never had one.
  private mutating func cleanLabels(of row: inout DataRow) throws -> Bool {
    if let spans = row.spans, !spans.isEmpty {
      row.spans = try spans.flatMap { span in
        try spanLabels.clean(span.label, at: row.location).map { MarkedSpan(range: span.range, label: $0) }
      }
    }
    switch row.labels.count {
    case 0: return true
    case 1: row.labels = try labels.clean(row.labels[0], at: row.location)
    default: row.labels = try row.labels.flatMap { try labels.clean($0, at: row.location) }.distinct
    }
    return !row.labels.isEmpty
  }
}

extension Concern {
  static let damagedRow = Concern("damaged_row", "damaged row", "skipped")
}
