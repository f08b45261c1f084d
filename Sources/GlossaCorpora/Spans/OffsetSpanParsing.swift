import Glossa

extension OffsetSpan {
  /// Reads `[start, end, label]`, or an object with the keys of doccano, Label Studio, Prodigy, spaCy, Rasa
  /// or Watson.
  static func parse(_ value: JSONValue) -> OffsetSpan? {
    if let triple = value.array {
      guard triple.count >= 3, let start = triple[0].integer, let end = triple[1].integer,
        let label = triple[2].scalarText
      else { return nil }
      return OffsetSpan(start: start, end: end, label: label, text: nil)
    }
    func first(_ keys: String...) -> JSONValue? { keys.lazy.compactMap { value[$0] }.first }
    let location = value["location"]?.array
    let label = first("label", "labels", "entity", "type", "tag")
    guard
      let start = (first("start", "start_offset", "startOffset", "start_char", "begin") ?? location?.first)?
        .integer,
      let end = (first("end", "end_offset", "endOffset", "end_char") ?? location?.last)?.integer,
      let label = (label?.array?.first ?? label)?.scalarText
    else { return nil }
    return OffsetSpan(start: start, end: end, label: label, text: value["text"]?.string)
  }
}

extension DataRow {
  /// Takes the spans that `value` lists, or marks the row as damaged. `title` names the value in the error.
  mutating func setOffsetSpans(_ value: JSONValue, title: @autoclosure () -> String) {
    guard let spans = value.isMissing ? [] : value.list?.map(OffsetSpan.parse),
      !spans.contains(where: { $0 == nil })
    else {
      return markDamaged(
        "\(title()) holds \(value.cellText.quoted()), which is no list of spans",
        remedy: "Give each span a start, an end and a label.")
    }
    offsetSpans = spans.compactMap { $0 }
  }
}
