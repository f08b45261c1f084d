import Glossa

/// Chooses the columns by the first rows, fills in rows from them, and holds that choice against every later row.
///
/// When a row has news, the columns are chosen again. A choice that leaves the earlier rows as they were read is
/// taken up, as when labels first appear late. Any other stops the run at that row.
struct ColumnReader {
  private(set) var mapping = ColumnMapping()
  private var survey: ColumnSurvey
  private let file: String
  private let isTable: Bool
  private let context: ReadingContext
  /// Whether later rows may bring keys that the options name.
  private var mayGainKeys: Bool
  private var hasFilledRows = false
  /// The nested keys that the options name and no row has had.
  private var awaited: [Column] = []
  private var awaitsMarks = true

  /// Changes whenever ``mapping`` does.
  private(set) var revision = 0

  init(firstRows: [DataRow], file: String, isTable: Bool, mayGainKeys: Bool = false, context: ReadingContext)
    throws
  {
    survey = ColumnSurvey(firstRows)
    self.file = file
    self.isTable = isTable
    self.context = context
    // A prediction's answers are on their way out long before a mistyped name could be reported.
    self.mayGainKeys = mayGainKeys && context.purpose != .prediction
    mapping = try choose()
    if let row = firstRows.first(where: { isAwaited($0) }) { try revise(for: [row]) }
  }

  /// Fills in the rows that the reader was made with.
  mutating func fill(firstRows rows: inout [DataRow]) {
    rows.updateInParallel(mapping.fill)
    hasFilledRows = true
  }

  /// Parses and fills in a batch, on every core.
  ///
  /// - Parameter parse: Sets the line and the fields of an empty row. A row is too large to be returned cheaply.
  mutating func rows<Record>(from records: [Record], parse: (Record, inout DataRow) -> Void) throws
    -> [DataRow]
  {
    defer { hasFilledRows = hasFilledRows || !records.isEmpty }
    let start = RowLocation(file: file)
    let hasNews = Locked(false)
    var rows = records.mapInParallel { [self] record in
      var row = DataRow(text: "", location: start)
      parse(record, &row)
      if survey.isNews(row) || isAwaited(row) { hasNews.withLock { $0 = true } }
      mapping.fill(&row)
      return row
    }
    guard hasNews.withLock({ $0 }), !mapping.isTokenPerRow else { return rows }
    rows = records.mapInParallel { record in
      var row = DataRow(text: "", location: start)
      parse(record, &row)
      return row
    }
    try revise(for: rows)
    rows.updateInParallel(mapping.fill)
    return rows
  }

  /// Throws if the options name a key that no row has had.
  mutating func finish() throws {
    guard mayGainKeys else { return }
    mayGainKeys = false
    guard context.options.namedColumns.contains(where: { !mapping.columns.contains(Column(name: $0)) }) else {
      return
    }
    mapping.group = try choose().group
    revision += 1
  }

  private mutating func choose() throws -> ColumnMapping {
    let mapping = try ColumnChooser(
      survey, file: file, isTable: isTable, mayGainKeys: mayGainKeys, context: context
    )
    .choose()
    awaited = context.options.namedColumns.filter { mayGainKeys && $0.contains(".") }.map(Column.init).filter
    {
      !survey.hasValues(in: $0)
    }
    return mapping
  }

  /// Whether the row has a nested key that the options name, or the first mark of a span.
  private func isAwaited(_ row: borrowing DataRow) -> Bool {
    for column in awaited where column.value(in: row.fields)?.isMissing == false { return true }
    guard awaitsMarks, context.purpose.wantsTags, !mapping.hasTags,
      context.purpose != .inspection || !mapping.hasLabels, let text = mapping.texts.first
    else { return false }
    return InlineSpans.isMarked(text.value(in: row.fields)?.string ?? "")
  }

  private mutating func revise(for rows: [DataRow]) throws {
    let earlier = survey
    survey.add(rows)
    if let row = rows.first(where: { isAwaited($0) }) {
      survey.include(row)
      awaitsMarks = !awaited.isEmpty
    }
    var next = try choose()
    if hasFilledRows {
      next.keepSettledParts(of: mapping, hadLabels: mapping.label.map(earlier.hasValues) == true)
      try check(next, against: earlier, in: rows)
    }
    mapping = next
    revision += 1
  }

  /// Throws if `next` would have read the earlier rows otherwise.
  private func check(_ next: ColumnMapping, against earlier: ColumnSurvey, in rows: [DataRow]) throws {
    var parts = [Part(name: "text", setting: "textColumns", old: mapping.texts, new: next.texts)]
    if context.purpose.wantsLabels {
      parts.append(
        Part(name: "label", setting: "labelColumn", old: mapping.allLabelColumns, new: next.allLabelColumns))
    }
    if context.purpose.wantsTags {
      parts.append(Part(name: "tags", setting: "tagColumn", old: mapping.tagColumns, new: next.tagColumns))
    }
    func location(of column: Column?) -> RowLocation {
      let news = rows.filter { earlier.isNews($0) }
      return (news.first { column?.value(in: $0.fields) != nil } ?? news.first ?? rows[0]).location
    }
    for part in parts where Set(part.old).symmetricDifference(part.new).contains(where: earlier.hasValues) {
      let rival = part.new.first { !part.old.contains($0) }
      let old = part.old.isEmpty ? "no column" : part.old.map(\.title).listed()
      throw location(of: rival).error(
        "from here on, \(rival?.title ?? "another column") could hold the \(part.name), which came from \(old) so far",
        remedy: "Choose one, as in \(setting: part.setting, (rival ?? part.old.first)?.name).")
    }
    guard context.purpose.wantsLabels, mapping.labelStyle.negatesRejections,
      !next.labelStyle.negatesRejections
    else { return }
    throw location(of: next.label).error(
      "from here on, the questions are about a second label, so a rejection is no longer a label of its own",
      remedy: "Put each label's questions in a file of their own.")
  }

  /// The columns of one part of a row, before and after they were chosen again.
  private struct Part {
    let name: String
    let setting: String
    let old: [Column]
    let new: [Column]
  }
}

extension ColumnMapping {
  fileprivate var allLabelColumns: [Column] { label.map { [$0] } ?? labelColumns.columns }
  fileprivate var tagColumns: [Column] { [tags, spans, spanColumns?.label].compactMap { $0 } }

  /// Keeps from `old` what later rows have no reason to change.
  fileprivate mutating func keepSettledParts(of old: ColumnMapping, hadLabels: Bool) {
    id = old.id ?? id
    if texts == old.texts {
      taggedWords = old.taggedWords
      spanColumns = old.spanColumns ?? spanColumns
    }
    if !hasLabels {
      label = old.label
      labelColumns = old.labelColumns
    }
    guard hadLabels, label == old.label else { return }
    let negatesRejections = labelStyle.negatesRejections
    labelStyle = old.labelStyle
    labelStyle.negatesRejections = negatesRejections
  }
}
