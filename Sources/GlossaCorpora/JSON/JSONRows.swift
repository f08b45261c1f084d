import Glossa

/// Finds the rows in a JSON document, whatever shape it has.
struct JSONRows {
  private let document: JSONDocument
  private let context: ReadingContext
  private var details: [String] = []
  private var parts: [ReadingOptions.Part] = []

  static func reader(for document: JSONDocument, details: [String], context: ReadingContext) throws
    -> any RowReader
  {
    var finder = JSONRows(document: document, context: context, details: details)
    var rows = try finder.rows(in: document.root, at: [])
    var columns = try ColumnReader(firstRows: rows, file: document.file, isTable: false, context: context)
    let detection = columns.mapping.detection(format: .json, details: finder.details, parts: finder.parts)
    columns.fill(firstRows: &rows)
    return LoadedReader(rows, detection: detection)
  }

  private mutating func rows(in value: JSONValue, at path: [String]) throws -> [DataRow] {
    if let elements = value.array {
      if let tool = elements.first.flatMap(DataRow.tool) { details.append(tool) }
      if !path.isEmpty { details.append("rows under \(path.joined(separator: ".").quoted())") }
      return elements.enumerated().map { DataRow(record: $1, at: document.location(ofElement: $0, at: path)) }
    }
    if let tool = DataRow.tool(exporting: value) { details.append(tool) }
    let single = [DataRow(record: value, at: RowLocation(file: document.file, line: 1))]
    guard let members = value.members, !isRow(members, namedAtLeast: 0) else { return single }
    if isLabeledConversation(members) { return single }
    if let rows = rowsByColumn(value, members: members) { return rows }
    if let wrapper = try wrapper(among: members) {
      return try rows(in: wrapper.value, at: path + [wrapper.key])
    }
    if let rows = rowsByText(members) { return rows }
    if isRow(members, namedAtLeast: 4) { return single }
    if members.contains(where: { $0.value.array?.first?.string != nil }) {
      return rowsByLabel(members, at: path)
    }
    guard !members.isEmpty, members.allSatisfy({ $0.value.members != nil }) else {
      return members.isEmpty ? [] : single
    }
    details.append("rows by id")
    return members.enumerated().map { index, member in
      var row = DataRow(record: member.value, at: RowLocation(file: document.file, record: index + 1))
      if member.value["id"] == nil { row.fields.append(.init("id", .string(member.key))) }
      return row
    }
  }

  /// Whether the object has a text or tokens of its own, under a name of the given rank or a surer one.
  private func isRow(_ members: [JSONValue.Member], namedAtLeast rank: Int) -> Bool {
    let given = (context.options.textColumns + context.options.preferredTextColumns).map(Column.init)
    return members.contains { member in
      if member.value.string != nil {
        return ColumnRole.text.rank(of: member.key) ?? .max <= rank
          || given.contains { $0.matches(member.key) }
      }
      if member.key == "data", member.value.members != nil {
        return members.contains { $0.key == "annotations" || $0.key == "completions" }
      }
      let isTokens =
        member.key == context.options.tokenColumn || ["tokens", "words"].contains(member.key.lowercased())
      return isTokens && member.value.array?.first?.string != nil
    }
  }

  /// Whether the object is one conversation with a label of its own, so that its turns are no rows.
  private func isLabeledConversation(_ members: [JSONValue.Member]) -> Bool {
    func isLabel(_ member: JSONValue.Member) -> Bool {
      member.value.scalarText != nil
        && (member.key == context.options.labelColumn || ColumnRole.label.rank(of: member.key) == 0)
    }
    let names = ["turns", "messages", "dialogue", "dialog", "conversation"] + context.options.textColumns
    let turns = members.first { names.contains($0.key) && $0.value.conversationText != nil }
    guard let first = turns?.value.array?.first?.members else { return false }
    return members.contains(where: isLabel) && !first.contains(where: isLabel)
  }

  /// pandas' and Hugging Face's `{"text": […], "label": […]}`, and pandas' `{"columns": …, "data": …}`.
  private mutating func rowsByColumn(_ value: JSONValue, members: [JSONValue.Member]) -> [DataRow]? {
    let records: [[JSONValue.Member]]
    if let names = value["columns"]?.scalarList, let data = value["data"]?.array, data.first?.array != nil {
      records = data.map { zip(names, $0.array ?? []).map(JSONValue.Member.init) }
    } else {
      guard let transposed = Self.transposed(members) else { return nil }
      records = transposed
    }
    details.append("by column")
    return records.enumerated().map {
      DataRow(record: .object($1), at: RowLocation(file: document.file, record: $0 + 1))
    }
  }

  /// The member that holds the rows, if one does.
  private mutating func wrapper(among members: [JSONValue.Member]) throws -> JSONValue.Member? {
    var candidates = members.filter { Self.holdsRows($0.value, depth: 3) }
    if let key = context.options.sheet,
      let chosen = candidates.first(where: { Column(name: key).matches($0.key) })
    {
      return chosen
    }
    let split = SplitParts { part in candidates.first { part.names.contains($0.key.lowercased()) } }
    if split.parts.count > 1 {
      parts = split.parts
      return split.content(for: context.options.part)
    }
    let withText = candidates.filter {
      ($0.value.array?.first?.members).map { isRow($0, namedAtLeast: 3) } ?? false
    }
    if !withText.isEmpty { candidates = withText }
    guard candidates.count > 1 else { return candidates.first }
    throw GlossaError(
      "\(candidates.map { $0.key.quoted() }.listed()) could each hold the rows",
      remedy: "Choose one, as in \(setting: "sheet", candidates[0].key).", file: document.file)
  }

  private static func holdsRows(_ value: JSONValue, depth: Int) -> Bool {
    if let first = value.array?.first { return first.members != nil || first.array != nil }
    guard depth > 0, let members = value.members, value["text"]?.string == nil else { return false }
    let holdsTexts = members.count > 1 && members.allSatisfy { $0.value.array?.first?.string != nil }
    return holdsTexts || members.contains { holdsRows($0.value, depth: depth - 1) }
  }

  /// `{text: label}`, which is told from a single row by keys of several words.
  private mutating func rowsByText(_ members: [JSONValue.Member]) -> [DataRow]? {
    guard members.count > 3, members.share(where: { $0.key.utf8.contains(.space) }) > 0.5,
      members.allSatisfy({ $0.value.scalarText != nil }),
      Set(members.map { Array($0.value.cellText.utf8) }).count < members.count
    else { return nil }
    details.append("labels by text")
    return members.enumerated().map { index, member in
      DataRow(
        record: ["text": .string(member.key), "label": member.value],
        at: RowLocation(file: document.file, record: index + 1))
    }
  }

  /// `{label: [texts]}`. A lone list called "texts" or the like is texts with no label.
  private mutating func rowsByLabel(_ members: [JSONValue.Member], at path: [String]) -> [DataRow] {
    let lists = members.filter { $0.value.array != nil }
    let isLabeled = lists.count > 1 || !ColumnRole.text.isNamed(lists[0].key)
    if isLabeled { details.append("texts listed by label") }
    if isLabeled, case let others = members.filter({ $0.value.array == nil }), !others.isEmpty {
      context.log.add(
        "ignored_key",
        "\(document.file): left out \(others.map { $0.key.quoted() }.listed()), for holding no list of texts")
    }
    return lists.flatMap { member in
      (member.value.array ?? []).enumerated().map { index, text in
        let record: JSONValue = isLabeled ? ["text": text, "label": .string(member.key)] : ["text": text]
        return DataRow(record: record, at: document.location(ofElement: index, at: path + [member.key]))
      }
    }
  }
}
