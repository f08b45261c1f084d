import Glossa

/// A text with spans marked as MindMeld marks them: `to {Oslo|city}`, or `{Oslo|city|role}`.
private enum BracedLine {
  static func row(_ line: ArraySlice<UInt8>, at location: RowLocation) -> DataRow {
    var row = DataRow(text: "", location: location)
    var plain: [UInt8] = []
    var spans: [MarkedSpan] = []
    var opening: Int?
    for byte in line {
      if byte == UInt8(ascii: "{") { opening = plain.count }
      if byte == UInt8(ascii: "}"), let start = opening.take(),
        case let parts = plain[(start + 1)...].split(separator: UInt8(ascii: "|")),
        (2...3).contains(parts.count),
        parts[1].allSatisfy({ $0.isLetter || $0.isDigit || "_-.".utf8.contains($0) })
      {
        spans.append(MarkedSpan(range: start..<start + parts[0].count, label: parts[1].text))
        if parts.count == 3 {
          row.note(.entityRole, "\(parts[2].text.quoted()) of \(parts[1].text.quoted())")
        }
        let words = Array(parts[0])
        plain.replaceSubrange(start..., with: words)
      } else {
        plain.append(byte)
      }
    }
    row.text = plain.text
    row.fields = [.init("text", .string(row.text))]
    row.setSpans(spans)
    return row
  }
}

extension NamedFormat {
  static let braces = NamedFormat("braces", title: "spans marked as {text|label}")
}

extension TextFormat {
  static let braces = TextFormat(.braces) { sample in
    guard sample.promised == nil, !sample.lines.contains(where: { $0.hasPrefix("{\"") || $0.contains("\t") })
    else { return false }
    let share = sample.lines.share { line in
      line.utf8.contains(UInt8(ascii: "|"))
        && BracedLine.row(Array(line.utf8)[...], at: RowLocation(file: "")).spans?.isEmpty == false
    }
    return share >= InlineSpans.tellingShare
      || share > 0 && sample.context.purpose.needsTags
  } reader: {
    MarkedLineReader($0, as: Detection(format: .braces, hasTags: true), context: $1, row: BracedLine.row)
  }
}
