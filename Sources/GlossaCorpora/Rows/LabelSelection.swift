import Glossa

/// The options that rename labels and leave some out.
struct LabelSelection {
  private let isExact: Bool
  private let map: [String: String]
  private let included: Set<String>
  private let excluded: Set<String>

  init(_ options: ReadingOptions) {
    let isExact = options.keepsLabelsExact
    func key(_ label: String) -> String { Self.key(label, isExact: isExact) }
    self.isExact = isExact
    map = Dictionary(options.labelMap.map { (key($0), $1) }, uniquingKeysWith: min)
    included = Set(options.includedLabels.map(key))
    excluded = Set(options.excludedLabels.map(key))
  }

  var isEmpty: Bool { map.isEmpty && included.isEmpty && excluded.isEmpty }

  /// What labels that count as the same have in common.
  func key(_ label: String) -> String { Self.key(label, isExact: isExact) }

  /// The label after renaming, or `nil` if it is to be left out.
  func name(for label: String) -> String? {
    guard !isEmpty else { return label }
    let name = map[key(label)] ?? label
    let isKept = included.isEmpty || included.contains(key(name))
    return isKept && !excluded.contains(key(label)) && !excluded.contains(key(name)) ? name : nil
  }

  /// Renames the tags, or the spans that they mark. Spans that are left out become outside tags.
  func apply(toTagsOf rows: inout [DataRow]) {
    guard !isEmpty, case let sentences = rows.compactMap(\.tags), !sentences.isEmpty else { return }
    // Numbers stand for whole tags, the outside one too, and show no scheme until they have their names.
    if !map.isEmpty, sentences.joined().allSatisfy({ Int($0) != nil }) {
      let outside = map["0"] ?? "0"
      for index in rows.indices { rows[index].tags = rows[index].tags?.map { name(for: $0) ?? outside } }
      return
    }
    let scheme = TagScheme(detectingIn: sentences)
    for index in rows.indices {
      guard let tags = rows[index].tags else { continue }
      let spans = scheme.spans(in: tags).compactMap { span in
        name(for: span.label).map { TagSpan(label: $0, tokens: span.tokens) }
      }
      rows[index].tags =
        scheme.marksSpans
        ? scheme.tags(for: spans, tokenCount: tags.count) : tags.map { name(for: $0) ?? scheme.outsideTag }
    }
  }

  private static func key(_ label: String, isExact: Bool) -> String {
    guard !isExact else { return label }
    let key = Normalization.word(label.trimmed, foldingCase: true)
    // pandas and spreadsheets write the label 1 as 1.0, but 01 may be a code of its own.
    guard key.isNumeral, key.contains(where: ".+".contains),
      let whole = Double(key).flatMap({ Int(exactly: $0) })
    else { return key }
    return String(whole)
  }
}
