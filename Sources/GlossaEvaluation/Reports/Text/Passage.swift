/// A piece of a written summary, which a terminal, Markdown and HTML each lay out in their own way.
package enum Passage: Sendable {
  case heading(String)
  case paragraph(String)
  case list([String])
  case table(TextTable)
}

extension [Passage] {
  /// The passages as text that is safe on a terminal, with no final line break.
  package var plainText: String { lines(width: 100).map(\.text).joined(separator: "\n") }

  /// The same, line by line, with paragraphs wrapped at `width` columns.
  package func lines(width: Int) -> [(text: String, isHeading: Bool)] {
    var lines: [(text: String, isHeading: Bool)] = []
    for passage in self {
      if lines.last?.isHeading == false { lines.append(("", false)) }
      switch passage {
      case .heading(let text): lines.append((text.withVisibleControls, true))
      case .paragraph(let text): lines += text.withVisibleControls.wrapped(to: width).map { ($0, false) }
      case .list(let items):
        for item in items {
          let wrapped = item.withVisibleControls.wrapped(to: width - 2)
          lines += wrapped.enumerated().map { (($0 == 0 ? "- " : "  ") + $1, false) }
        }
      case .table(let table): lines += table.lines.map { ("  " + $0, false) }
      }
    }
    return lines
  }

  /// The passages as GitHub's Markdown, in which users' text stays text.
  package var markdown: String {
    map { passage in
      switch passage {
      case .heading(let text): "### " + text.escapedForMarkdown
      case .paragraph(let text): text.escapedForMarkdown
      case .list(let items): items.map { "- " + $0.escapedForMarkdown }.joined(separator: "\n")
      case .table(let table): table.markdown
      }
    }
    .joined(separator: "\n\n")
  }
}

extension TextTable {
  fileprivate var markdown: String {
    func line(_ cells: [String]) -> String { "| " + cells.joined(separator: " | ") + " |" }
    let rule = header.indices.map { $0 < textColumns ? ":--" : "--:" }
    let body = rows.map { line($0.map(\.escapedForMarkdown)) }
    return ([line(header.map(\.escapedForMarkdown)), line(rule)] + body).joined(separator: "\n")
  }
}

extension String {
  /// This text with no markup, HTML, link or mention left in it.
  var escapedForMarkdown: String {
    withVisibleControls.unicodeScalars.reduce(into: "") { text, scalar in
      switch scalar {
      case "<": text += "&lt;"
      case "&": text += "&amp;"
      // In a pull request, an escaped @name would still notify someone. A word joiner prevents that.
      case "@": text += "@&#8288;"
      case "\\", "`", "*", "_", "[", "]", ">", "|", "~", "#", "$": text += "\\\(scalar)"
      default: text.unicodeScalars.append(scalar)
      }
    }
  }
}
