import Glossa

/// Renames and selects labels as the options say, and merges spellings of one label.
struct LabelCleaner {
  /// One way that a label is written in the data.
  private struct Spelling {
    let written: String
    /// After renaming.
    let renamed: String?
    /// After merging too, or `nil` if the label is left out.
    let name: String?
    /// The name in a list, which all rows with just this label share.
    let names: [String]
    let location: RowLocation
    var count = 0
  }

  private let options: ReadingOptions
  private let selection: LabelSelection
  private var spellings: [Spelling] = []
  private var positions: [String: Int] = [:]
  /// The name for each key: a known label, or else the spelling that came first.
  private var names: [String: String] = [:]

  init(_ options: ReadingOptions) {
    self.options = options
    selection = LabelSelection(options)
    for label in options.knownLabels.reversed() { names[selection.key(label)] = label }
  }

  /// The name to use for `label`, or none if it is left out.
  mutating func clean(_ label: String, at location: RowLocation) throws -> [String] {
    guard label.utf8.count <= Limits.nameSize else {
      throw location.error(
        "this label is longer than the limit of \(Limits.nameSize.grouped) bytes",
        remedy: "Check that \(setting: "labelColumn") names the labels, not the texts.")
    }
    let position = try positions[label] ?? add(label, at: location)
    spellings[position].count += 1
    return spellings[position].names
  }

  private mutating func add(_ label: String, at location: RowLocation) throws -> Int {
    guard spellings.count < Limits.labelCount else {
      throw location.error(
        "there are more than the limit of \(Limits.labelCount.grouped) labels",
        remedy: "Check that \(setting: "labelColumn") names the labels, not ids or texts.")
    }
    let renamed = selection.name(for: label)
    let name = renamed.map { renamed in
      if options.keepsLabelsExact || options.knownLabels.contains(renamed) { return renamed }
      let name = names[selection.key(renamed)] ?? renamed.tidied
      names[selection.key(renamed)] = name
      return name
    }
    spellings.append(
      Spelling(
        written: label, renamed: renamed, name: name, names: name.map { [$0] } ?? [], location: location))
    positions[label] = spellings.count - 1
    return spellings.count - 1
  }

  /// For each name that was handed out, the spelling that the data as a whole prefers, where that differs.
  ///
  /// The most frequent spelling wins; of equals, the one whose letter case is the most usual among all labels.
  var preferredSpellings: [String: String] {
    func style(_ text: String) -> Int { text == text.lowercased() ? 0 : text == text.uppercased() ? 1 : 2 }
    let styles = spellings.reduce(into: [0, 0, 0]) { $0[style($1.written)] += $1.count }
    let known = Set(options.knownLabels)
    var preferred: [String: String] = [:]
    for (name, group) in groups where group.count > 1 && !known.contains(name) && !options.keepsLabelsExact {
      let best = group.max { ($0.count, styles[style($0.written)]) < ($1.count, styles[style($1.written)]) }
      if let best = best?.renamed?.tidied, best != name { preferred[name] = best }
    }
    return preferred
  }

  private var groups: [String: [Spelling]] {
    spellings.reduce(into: [:]) { groups, spelling in
      if let name = spelling.name { groups[name, default: []].append(spelling) }
    }
  }

  /// Reports the merges, given the spellings that were finally used.
  func reportMerges(to log: WarningLog, respelled: [String: String]) {
    for spelling in spellings {
      guard let first = spelling.name, case let name = respelled[first] ?? first, spelling.renamed != name
      else { continue }
      log.count(
        .mergedLabel, at: spelling.location,
        "\(spelling.written.quoted()) → \(name.quoted()) (\(spelling.count.counted("time")))")
    }
  }

  /// Reports labels that the options name and the data lacks. Test data may well lack some.
  func reportUnusedOptions(to log: WarningLog) {
    guard options.knownLabels.isEmpty, !spellings.isEmpty else { return }
    let seen = Set(
      spellings.flatMap { [$0.written, $0.renamed ?? ""] }.map(selection.key)
        + options.labelMap.values.map(selection.key))
    let named = options.labelMap.keys.sorted() + options.includedLabels + options.excludedLabels
    let unused = named.filter { !seen.contains(selection.key($0)) }
    guard !unused.isEmpty else { return }
    log.add(
      "unknown_label",
      "no row has the label \(unused.map { $0.quoted() }.listed(conjunction: "or")); the labels are"
        + " \(spellings.map { $0.written.quoted() }.listed())")
  }
}

extension String {
  /// Trimmed and in NFC, so that a label has the same bytes whichever system typed it.
  fileprivate var tidied: String { String(UnicodeScalarView(Normalization.composed(trimmed.unicodeScalars))) }
}

extension Concern {
  static let mergedLabel = Concern(
    "merged_label", "spelling",
    "of a label merged for differing only in case or spaces; \(setting: "keepsLabelsExact") keeps them apart")
}
