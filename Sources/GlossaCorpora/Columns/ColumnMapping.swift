import Glossa

/// Which column holds which part of a row.
struct ColumnMapping {
  /// The column in which Glossa's own files keep the template that a text was filled from.
  static let templateColumn = "filled_from"

  var columns: [Column] = []
  var texts: [Column] = []
  var label: Column?
  var id: Column?
  var group: Column?
  var tokens: Column?
  var tags: Column?
  var lemmas: Column?
  var spans: Column?
  var template: Column?
  var labelStyle = LabelStyle()
  /// The columns that hold the labels together, where no one column does.
  var labelColumns = LabelColumns()
  /// The one question whose choices are the labels, where annotators answered several.
  var question: String?
  /// Whether a table's texts are written as lists of words.
  var textsAreLists = false
  var hasInlineSpans = false
  /// How the text's words are tagged, if they are.
  var taggedWords: TaggedWords?
  /// The columns of a span, where each row has one and repeats its text.
  var spanColumns: SpanColumns?
  var keepsFields = true
  /// Whether each row is one token. Then `sentence` may tell which sentence it belongs to.
  var isTokenPerRow = false
  var sentence: Column?

  var hasLabels: Bool { label != nil || !labelColumns.columns.isEmpty }
  var hasTags: Bool {
    tags != nil || spans != nil || spanColumns != nil || hasInlineSpans || taggedWords != nil
  }

  func uses(_ column: Column) -> Bool {
    texts.contains(column) || labelColumns.contains(column) || spanColumns?.all.contains(column) == true
      || [label, id, tokens, tags, lemmas, spans, template, sentence].contains(column)
  }

  /// The columns that serve for nothing. A nested key goes with the column that holds it.
  private var unusedColumns: [Column] {
    let names = Set(columns.map(\.name))
    return columns.filter { column in
      let name = column.name
      return !uses(column)
        && !name.indices.contains { name[$0] == "." && names.contains(String(name[..<$0])) }
    }
  }

  func detection(format: NamedFormat, details: [String], parts: [ReadingOptions.Part] = []) -> Detection {
    let textRole =
      taggedWords.map { "text as \($0.title)" } ?? (hasInlineSpans ? "text with inline spans" : "text")
    let roles: [(String, [Column?])] = [
      (textRole, texts), ("tokens", [tokens]), ("tags", [tags]),
      ("spans", [spans]), ("a span a row", spanColumns?.all ?? []),
      (labelStyle.vectorLength == nil ? "label" : "labels by position", [label]),
      (labelColumns.holdNames ? "labels" : "labels as 0 or 1", labelColumns.columns), ("id", [id]),
      ("group", [group]),
    ]
    return Detection(
      format: format, details: details, hasLabels: hasLabels,
      hasTags: hasTags, hasTokens: tokens != nil || taggedWords != nil, hasSpanPerRow: spanColumns != nil,
      columns: columns.map(\.name), textColumns: texts.contains(where: \.isUnnamed) ? [] : texts.map(\.name),
      labelColumn: label?.name, tagColumn: tags?.name, idColumn: id?.name, groupColumn: group?.name,
      otherColumns: unusedColumns.map(\.name),
      roles: roles.compactMap { role, columns in
        let titles = columns.compactMap { $0?.title }
        return titles.isEmpty ? nil : "\(role) in \(titles.listed())"
      }, parts: parts)
  }

  /// Fills in the parts of `row` from its fields.
  func fill(_ row: inout DataRow) {
    row.id = id?.value(in: row.fields).flatMap { $0.isMissing ? nil : $0.scalarText }
    guard !row.isDamaged else { return }
    row.template = template?.value(in: row.fields).flatMap { $0.isMissing ? nil : $0.scalarText }
    row.group = group?.value(in: row.fields).flatMap { $0.isMissing ? nil : $0.cellText.trimmed }
    fillText(&row)
    if hasLabels { fillLabels(&row) }
    if let tokens { fillTokens(&row, from: tokens) }
    if let spans, !row.text.isEmpty {
      row.setOffsetSpans(spans.value(in: row.fields) ?? .null, title: spans.title)
    }
    if hasInlineSpans { InlineSpans.parse(&row) }
    if row.omission == nil {
      taggedWords?.parse(&row)
      spanColumns?.fill(&row)
    }
    if !keepsFields, !isTokenPerRow { row.fields = [] }
  }

  private func fillText(_ row: inout DataRow) {
    for column in texts {
      guard let value = column.value(in: row.fields), !value.isMissing else { continue }
      let words = textsAreLists || value.array != nil ? value.scalarList : nil
      guard let text = words?.joined(separator: " ") ?? value.scalarText ?? value.conversationText else {
        return row.markDamaged(
          "\(column.title) holds \(value.text().quoted()), which is no text", remedy: "Make it a string.")
      }
      row.text = row.text.isEmpty ? text : row.text + "\n" + text
    }
  }

  private func fillLabels(_ row: inout DataRow) {
    guard row.omission == nil || row.isRejected else { return }
    guard let label else { return labelColumns.fillLabels(&row) }
    let value =
      question == nil ? label.value(in: row.fields) : row.choices.first { $0.key == question }?.value
    if let value, !value.isMissing { labelStyle.fillLabels(&row, from: value, title: label.title) }
  }

  private func fillTokens(_ row: inout DataRow, from column: Column) {
    func list(in column: Column?) -> [String]? {
      guard let column, let value = column.value(in: row.fields), value != .null else { return nil }
      if isTokenPerRow { return [value.cellText.trimmed] }
      if let list = value.tokenList { return list }
      row.markDamaged(
        "\(column.title) holds \(value.cellText.quoted())", remedy: "Make it a list of strings.")
      return nil
    }
    let (tokens, tags, lemmas) = (list(in: column) ?? [], list(in: self.tags), list(in: self.lemmas))
    row.tokens = tokens
    row.tags = tags
    row.lemmas = lemmas?.count == tokens.count ? lemmas : nil
    if row.text.isEmpty {
      row.text = tokens.joinedBySpaces
    } else {
      row.tokenRanges = TokenAlignment.ranges(of: tokens, in: row.text)
    }
    if !isTokenPerRow { row.checkTags() }
  }
}
