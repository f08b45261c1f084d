import Glossa

/// How one column writes a text's labels.
struct LabelStyle {
  /// What fastText puts before a label.
  static let labelMark = "__label__"
  /// The marks that are taken to join labels where the cells bear that out.
  private static let marks: [Character] = [",", ";", "|", "#"]

  /// The mark between several labels in a cell.
  private(set) var separator: Character?
  /// Whether the cells are lists without quotes, such as `[price, build]`.
  private var hasBareLists = false
  /// Whether each label has fastText's mark before it.
  private var hasMarks = false
  /// The length of the lists, if they have a 0 or a 1 for each label.
  private(set) var vectorLength: Int?
  /// Whether every row asks about one label, so that a rejection is the opposite label.
  var negatesRejections = false

  init() {}

  /// Finds the style of a column's cells. A model's own labels decide it, where the options have them.
  init(of column: ColumnProfile, options: ReadingOptions) {
    let values = column.values.compactMap { $0.map(LabelCell.unpacked) }
    let cells = values.compactMap(\.string).filter { $0.utf8.count <= Limits.nameSize }
    let known = Set(options.knownLabels)
    vectorLength = Self.vectorLength(of: values)
    separator = options.labelSeparator
    guard !options.keepsLabelsExact,
      !cells.contains(where: { known.contains($0) && Self.inner(of: $0) != nil })
    else { return }
    hasMarks = cells.share { $0.begins(with: Self.labelMark) && !known.contains($0) } > 0.9
    if separator == nil, vectorLength == nil,
      !cells.contains(where: { $0.utf8.count > 2 && known.contains($0) })
    {
      vectorLength = Self.vectorLength(of: cells.map { Self.digits(of: $0).map(JSONValue.array) ?? .null })
      if vectorLength != nil { return }
    }
    func mark(among marks: [Character], in cells: [String]) -> Character? {
      marks.first {
        known.isEmpty ? JoinedLabels.joins($0, in: cells) : JoinedLabels.joins($0, known: known, in: cells)
      }
    }
    let lists = cells.compactMap(Self.inner)
    guard 5 * lists.count > 4 * cells.count else {
      // Spaces stand inside names too often to be tried under a name that is no plural.
      let isPlural =
        column.name.lowercased().hasSuffix("s") && ColumnRole.label.isNamed(column.name)
        && !column.column.matches("class")
      separator =
        separator ?? mark(among: Self.marks + (isPlural || column.column.isUnnamed ? [" "] : []), in: cells)
      return
    }
    separator =
      separator ?? (lists.contains { $0.contains(",") } ? "," : mark(among: Self.marks + [" "], in: lists))
    hasBareLists = separator != nil || lists.contains(where: known.contains)
  }

  /// Whether a cell is parted at a mark that nobody named, and that no brackets announce.
  func guessesSeparator(options: ReadingOptions) -> Bool {
    separator != nil && options.labelSeparator == nil && !hasBareLists && options.knownLabels.isEmpty
  }

  func fillLabels(_ row: inout DataRow, from cell: JSONValue, title: @autoclosure () -> String) {
    let value = LabelCell.unpacked(cell)
    if let vectorLength {
      guard let truths = (value.array ?? value.string.flatMap(Self.digits))?.compactMap(LabelColumns.truth),
        truths.count == vectorLength
      else {
        return row.markDamaged(
          "\(title()) holds \(cell.cellText.quoted()), but the first rows have a 0 or a 1 for each of \(vectorLength) labels",
          remedy: "Write every row's labels in one way.")
      }
      row.labels = truths.indices.filter { truths[$0] }.map(String.init)
      row.labelAsNoneIfBare()
    } else if hasMarks, let text = value.string {
      row.labels = text.split(separator: Self.labelMark).map { String($0).trimmed }.filter { !$0.isEmpty }
    } else if let text = value.scalarText {
      let list = hasBareLists ? Self.inner(of: text) ?? text : text
      row.labels =
        separator.map { JoinedLabels.pieces(of: list, partedBy: $0) } ?? (list.isEmpty ? [] : [list])
    } else if let labels = LabelCell.labels(in: value) {
      row.labels = labels
      if value.members?.first?.value.scalarText != nil, value.members?.first?.value.string == nil {
        row.labelAsNoneIfBare()
      }
    } else {
      row.markDamaged(
        "\(title()) holds \(cell.cellText.quoted()), which is no label",
        remedy: "Make it a string or a list of strings.")
    }
    guard row.isRejected, negatesRejections else { return }
    row.labels = row.labels.map { ($0 == $0.uppercased() ? "NOT_" : "not_") + $0 }
    row.omission = nil
  }

  /// The digits of a vector that is written without brackets, as `0,1,0` or `0010`.
  private static func digits(of cell: String) -> [JSONValue]? {
    let digits = cell.utf8.filter { !", ;".utf8.contains($0) }
    let isVector =
      digits.count > (digits.count == cell.utf8.count ? 3 : 2) && digits.allSatisfy("01".utf8.contains)
    return isVector ? digits.map { .number([$0].text) } : nil
  }

  /// What stands between the brackets of `[a, b]`, of PostgreSQL's `{a,b}` or of Stack Exchange's `<a><b>`.
  private static func inner(of cell: String) -> String? {
    if cell.hasPrefix("<"), cell.hasSuffix(">") {
      return String(cell.dropFirst().dropLast()).replacing("><", with: ",")
    }
    guard cell.hasPrefix("[") && cell.hasSuffix("]") || cell.hasPrefix("{") && cell.hasSuffix("}") else {
      return nil
    }
    return String(cell.dropFirst().dropLast())
  }

  /// Lists of label numbers differ in length or go past 1, where vectors do neither.
  static func vectorLength(of values: [JSONValue]) -> Int? {
    let lists = values.compactMap(\.array)
    guard let length = lists.map(\.count).mode, length > 1, lists.count == values.count else { return nil }
    let misfits = lists.count { list in
      list.count != length
        || !list.allSatisfy { $0.boolean != nil || [0, 1].contains($0.scalarText.flatMap { Double($0) }) }
    }
    // Among longer vectors, a rare list that does not fit is damage.
    let isVector = misfits <= (length > 2 ? lists.count / 10 : 0)
    return isVector ? length : nil
  }

}
