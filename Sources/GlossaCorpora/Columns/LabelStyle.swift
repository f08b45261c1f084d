import Glossa

/// How one column writes a text's labels.
struct LabelStyle {
  /// The marks that are taken to join labels where the cells bear that out.
  private static let marks: [Character] = [",", ";", "|", "#"]

  /// The mark between several labels in a cell.
  private(set) var separator: Character?
  /// Whether the cells are lists without quotes, such as `[price, build]`.
  private var hasBareLists = false
  /// The length of the lists, if they have a 0 or a 1 for each label.
  private(set) var vectorLength: Int?
  /// Whether every row asks about one label, so that a rejection is the opposite label.
  var negatesRejections = false

  init() {}

  /// Finds the style of a column's cells. A model's own labels decide it, where the options have them.
  init(of values: [JSONValue], options: ReadingOptions) {
    let values = values.map(LabelCell.unpacked)
    let cells = values.compactMap(\.string).filter { $0.utf8.count <= Limits.nameSize }
    let known = Set(options.knownLabels)
    vectorLength = Self.vectorLength(of: values)
    separator = options.labelSeparator
    guard !options.keepsLabelsExact,
      !cells.contains(where: { known.contains($0) && Self.inner(of: $0) != nil })
    else { return }
    func mark(among marks: [Character], in cells: [String]) -> Character? {
      marks.first { known.isEmpty ? Self.joins($0, in: cells) : Self.joins($0, known: known, in: cells) }
    }
    let lists = cells.compactMap(Self.inner)
    guard 5 * lists.count > 4 * cells.count else {
      separator = separator ?? mark(among: Self.marks, in: cells)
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
      guard let truths = value.array?.compactMap(LabelIndicators.truth), truths.count == vectorLength else {
        return row.markDamaged(
          "\(title()) holds \(cell.cellText.quoted()), but the first rows have a 0 or a 1 for each of \(vectorLength) labels",
          remedy: "Write every row's labels in one way.")
      }
      row.labels = truths.indices.filter { truths[$0] }.map(String.init)
      row.labelAsNoneIfBare()
    } else if let text = value.scalarText {
      let list = hasBareLists ? Self.inner(of: text) ?? text : text
      row.labels = separator.map { Self.pieces(of: list, partedBy: $0) } ?? (list.isEmpty ? [] : [list])
    } else if let labels = LabelCell.labels(in: value) {
      row.labels = labels
    } else {
      row.markDamaged(
        "\(title()) holds \(cell.cellText.quoted()), which is no label",
        remedy: "Make it a string or a list of strings.")
    }
    guard row.isRejected, negatesRejections else { return }
    row.labels = row.labels.map { ($0 == $0.uppercased() ? "NOT_" : "not_") + $0 }
    row.omission = nil
  }

  /// The labels between the marks. A mark that may end a name, as in `C#` and `C++`, parts only two names.
  static func pieces(of cell: String, partedBy mark: Character) -> [String] {
    var pieces: [String] = []
    for piece in cell.split(separator: mark, omittingEmptySubsequences: false) {
      if piece.isEmpty, mark == "#" || mark == "+", !pieces.isEmpty {
        pieces[pieces.count - 1].append(mark)
      } else if case let name = String(piece).trimmed, !name.isEmpty {
        pieces.append(name)
      }
    }
    return pieces
  }

  /// What stands between the brackets of `[a, b]` or of PostgreSQL's `{a,b}`.
  private static func inner(of cell: String) -> String? {
    guard cell.hasPrefix("[") && cell.hasSuffix("]") || cell.hasPrefix("{") && cell.hasSuffix("}") else {
      return nil
    }
    return String(cell.dropFirst().dropLast())
  }

  /// Lists of label numbers differ in length or go past 1, where vectors do neither.
  static func vectorLength(of values: [JSONValue]) -> Int? {
    let lists = values.compactMap(\.array)
    guard let length = lists.first?.count, length > 1, lists.count == values.count else { return nil }
    let isVector = lists.allSatisfy { list in
      list.count == length
        && list.allSatisfy { $0.boolean != nil || ["0", "1", "0.0", "1.0"].contains($0.scalarText) }
    }
    return isVector ? length : nil
  }

  /// Whether `mark` joins labels that stand by themselves, rather than the parts of one name.
  ///
  /// In `Billing|Refund` and `Arts, Crafts`, each part keeps to its place. A label of its own comes alone, or
  /// both first and later.
  private static func joins(_ mark: Character, in cells: [String]) -> Bool {
    let lists = cells.map { pieces(of: $0, partedBy: mark) }
    let joined = lists.filter { $0.count > 1 }
    let later = Set(joined.flatMap { $0.dropFirst() })
    guard later.count > 1, 20 * joined.count >= lists.count else { return false }
    let free = later.intersection(joined.map { $0[0] }).union(lists.filter { $0.count == 1 }.joined())
    return Array(joined.joined()).share(where: free.contains) >= 0.8
  }

  private static func joins(_ mark: Character, known: Set<String>, in cells: [String]) -> Bool {
    !known.contains { pieces(of: $0, partedBy: mark).count > 1 }
      && cells.contains { cell in
        let labels = pieces(of: cell, partedBy: mark)
        return labels.count > 1 && labels.allSatisfy(known.contains)
      }
  }
}
