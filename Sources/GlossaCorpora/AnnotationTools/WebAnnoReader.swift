import Glossa

/// Reads the TSV 3 of WebAnno and INCEpTION: a token a line, with a column for each feature of each layer.
///
/// A cell is `_` outside every span. The tokens of one span share a number, as in `PER[4]`.
final class WebAnnoReader: RowReader {
  fileprivate static let mark = "#FORMAT=WebAnno TSV 3"
  /// The number, the offsets and the token stand before the features.
  private static let firstFeature = 3
  /// The built-in layers that describe each token, rather than mark spans.
  private static let tokenLayers: Set = ["POS", "Lemma", "MorphologicalFeatures"]

  let detection: Detection
  private let source: TextSource
  private let column: Int
  private let layer: String
  /// Whether the feature has values. If it has none, its spans take the layer's name.
  private let hasValues: Bool

  init(_ source: TextSource, context: ReadingContext) throws {
    self.source = source
    let lines = source.peekLines().lines.map { source.buffer[$0.range].text }
    var features: [(layer: String, name: String)] = []
    for line in lines where line.hasPrefix("#T_SP=") {
      let parts = line.trimmed.dropFirst(6).split(separator: "|")
      let layer = String(parts.first?.split(separator: ".").last ?? "")
      features += parts.count > 1 ? parts.dropFirst().map { (layer, "\(layer).\($0)") } : [(layer, layer)]
    }
    guard !features.isEmpty else {
      throw GlossaError(
        "this file of WebAnno has no layer of spans", remedy: "Export a document that has been annotated.",
        file: source.name)
    }
    let rows = lines.filter { !$0.hasPrefix("#") }.map {
      $0.split(separator: "\t").dropFirst(Self.firstFeature)
    }
    let labelCounts = features.indices.map { index in
      rows.count { $0.dropFirst(index).first.map(Self.holdsValue) ?? false }
    }
    let spanFeatures = features.indices.filter { !Self.tokenLayers.contains(features[$0].layer) }
    let names = features.map(\.name)
    let given = try context.options.tagColumn.map {
      try CoNLLReader.position(of: $0, among: names, setting: "tagColumn", file: source.name)
    }
    let chosen =
      given ?? names.firstIndex(of: "NamedEntity.value") ?? spanFeatures.max {
        labelCounts[$0] < labelCounts[$1]
      } ?? 0
    if given == nil, context.purpose.wantsTags,
      let other = names.indices.first(where: { $0 != chosen && labelCounts[$0] > 0 })
    {
      context.log.addRival(names[other], toTags: names[chosen], in: source.name)
    }
    column = chosen + Self.firstFeature
    layer = features[chosen].layer
    hasValues = labelCounts[chosen] > 0
    detection = Detection(
      format: .webAnno, hasTags: true, hasTokens: Self.tokenLayers.contains(layer),
      roles: ["tags in \(names[chosen].quoted())"])
  }

  func nextBatch() throws -> [DataRow]? {
    try source.nextParagraphs()?.mapInParallel(sentence).compactMap { $0 }
  }

  private func sentence(of lines: ArraySlice<TextSource.Line>) -> DataRow? {
    var row = DataRow(text: "", location: source.location(of: lines[lines.startIndex]))
    var tokens: [String] = []
    var ranges: [Range<Int>] = []
    var cells: [String] = []
    var previousEnd: Substring?
    for line in lines where source.buffer[line.range].first != UInt8(ascii: "#") {
      let all = source.buffer[line.range].split(separator: .tab).map(\.text)
      guard all.count > column else {
        return DataRow(
          damagedAt: source.location(of: line),
          "this line has \(all.count.counted("column")), too few for its layers",
          remedy: "Export the document again.")
      }
      // A line such as `1-2.1` is a part of the token above, which has the part's spans too.
      guard !all[0].contains(".") else { continue }
      let offsets = all[1].split(separator: "-")
      if previousEnd != nil, previousEnd != offsets.first { row.text += " " }
      previousEnd = offsets.last
      let token = Self.unescaped(all[2])
      ranges.append(row.text.utf8.count..<row.text.utf8.count + token.utf8.count)
      row.text += token
      tokens.append(token)
      cells.append(all[column].trimmed)
    }
    guard !tokens.isEmpty else { return nil }
    row.fields = [.init("text", .string(row.text))]
    if Self.tokenLayers.contains(layer) {
      row.tokens = tokens
      row.tokenRanges = ranges
      row.tags = cells.map(Self.unescaped)
    } else {
      var found = spans(in: cells, at: ranges)
      let isValued = hasValues || found.contains { !$0.label.isEmpty }
      for index in found.indices where found[index].label.isEmpty {
        if isValued { row.note(.spanWithoutValue) } else { found[index].label = layer }
      }
      row.setSpans(found.filter { !$0.label.isEmpty })
    }
    return row
  }

  private static func holdsValue(_ cell: Substring) -> Bool {
    cell.split(separator: "|").contains { !$0.hasPrefix("_") && !$0.hasPrefix("*") }
  }

  /// The spans of a sentence. One with no value has an empty label.
  private func spans(in cells: [String], at ranges: [Range<Int>]) -> [MarkedSpan] {
    var spans: [MarkedSpan] = []
    var positions: [Substring: Int] = [:]
    for (cell, range) in zip(cells, ranges) where cell != "_" {
      for entry in cell.split(separator: "|") {
        let bracket = entry.hasSuffix("]") && !entry.hasSuffix("\\]") ? entry.lastIndex(of: "[") : nil
        if bracket != nil, let position = positions[entry] {
          spans[position].range = spans[position].range.lowerBound..<range.upperBound
          continue
        }
        positions[entry] = spans.count
        // A star is a span with no value.
        let value = String(entry[..<(bracket ?? entry.endIndex)])
        spans.append(
          MarkedSpan(range: range, label: value == "*" || value.isBlank ? "" : Self.unescaped(value)))
      }
    }
    return spans
  }

  private static func unescaped(_ cell: String) -> String {
    var text: [UInt8] = []
    var rest = Array(cell.utf8)[...]
    while let byte = rest.popFirst() { text.append(byte == .backslash ? rest.popFirst() ?? byte : byte) }
    return text.text
  }
}

extension Concern {
  static let spanWithoutValue = Concern(
    "span_without_value", "span", "left out for having * in place of a value")
}

extension NamedFormat {
  static let webAnno = NamedFormat("webanno", title: "WebAnno TSV")
}

extension TextFormat {
  static let webAnno = TextFormat(.webAnno) { sample in
    sample.lines.first?.hasPrefix(WebAnnoReader.mark) == true
  } reader: {
    try WebAnnoReader($0, context: $1)
  }
}
