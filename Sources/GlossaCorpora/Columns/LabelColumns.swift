import Glossa

/// Labels that are spread over several columns: a 0 or a 1 for each label, or one label's name in each.
struct LabelColumns {
  /// The label of a text that has 0 for every label. A classifier always gives one, so it must learn this too.
  static let noLabel = "none"

  let columns: [Column]
  /// Whether the cells name labels, rather than say yes or no to their column's.
  let holdNames: Bool
  private let names: Set<String>

  init(_ columns: [Column] = [], holdNames: Bool = false) {
    self.columns = columns
    self.holdNames = holdNames
    names = Set(columns.map(\.name))
  }

  func contains(_ column: Column) -> Bool { names.contains(column.name) }

  /// Whether `value` says yes or no, or `nil` if it says neither. An empty cell says no.
  static func truth(of value: JSONValue) -> Bool? {
    if value.isMissing { return false }
    guard let text = value.scalarText, text.utf8.count < 32 else { return nil }
    switch text.trimmed.lowercased() {
    case "1", "true", "yes", "x": return true
    case "0", "false", "no": return false
    case let other: return Double(other).flatMap { $0 == 0 || $0 == 1 ? $0 == 1 : nil }
    }
  }

  /// Whether `value` is the -1 that benchmarks write where they keep an answer secret.
  static func isSecret(_ value: JSONValue) -> Bool { value.scalarText?.hasSameBytes(as: "-1") == true }

  func fillLabels(_ row: inout DataRow) {
    var isAnswered = false
    for field in row.fields where names.contains(field.key) && !field.value.isMissing {
      if holdNames {
        row.labels += LabelCell.labels(in: LabelCell.unpacked(field.value)) ?? [field.value.cellText]
        continue
      }
      isAnswered = true
      guard let isSet = Self.truth(of: field.value) else {
        if Self.isSecret(field.value) { return row.labels = [] }
        return row.markDamaged(
          "\(field.key.quoted()) holds \(field.value.cellText.quoted()), but a label's column holds 0 or 1",
          remedy: "Correct it, or name the labels' columns, as in \(setting: "labelColumn", example).")
      }
      if isSet { row.labels.append(field.key) }
    }
    if isAnswered { row.labelAsNoneIfBare() }
  }

  private var example: String { columns.prefix(2).map(\.name).joined(separator: ",") }
}

extension DataRow {
  mutating func labelAsNoneIfBare() {
    guard labels.isEmpty else { return }
    labels = [LabelColumns.noLabel]
    note(.allZeros)
  }
}

extension Concern {
  static let allZeros = Concern(
    "all_zeros", "text",
    "with 0 for every label, given the label \"none\"; \(setting: "excludedLabels", "none") leaves them out")
}
