import Glossa

/// A piece of a page. Only literals are markup: an interpolated string is always escaped.
package struct HTML: ExpressibleByStringInterpolation, Sendable {
  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text = ""

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) { text += literal }
    package mutating func appendInterpolation(_ number: Int) { text += String(number) }
    package mutating func appendInterpolation(_ number: Double, places: Int = 1) {
      text += number.fixed(places)
    }
    package mutating func appendInterpolation(_ markup: HTML?) { text += markup?.text ?? "" }
    package mutating func appendInterpolation(each pieces: [HTML]) {
      for piece in pieces { text += piece.text }
    }

    /// Appends text that is safe both between tags and inside a quoted attribute.
    package mutating func appendInterpolation(_ content: some StringProtocol) {
      for scalar in String(content).withVisibleControls.unicodeScalars {
        switch scalar {
        case "&": text += "&amp;"
        case "<": text += "&lt;"
        case ">": text += "&gt;"
        case "\"": text += "&quot;"
        case "'": text += "&#39;"
        default: text.unicodeScalars.append(scalar)
        }
      }
    }
  }

  package let text: String

  package init(stringLiteral markup: String) { text = markup }
  package init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }
}

extension TextTable {
  package var html: HTML {
    func cells(_ row: [String], in element: HTML) -> [HTML] {
      row.enumerated().map {
        "<\(element) class=\"\($0 < textColumns ? "text" : "number")\">\($1)</\(element)>"
      }
    }
    let body: [HTML] = rows.map { "<tr>\(each: cells($0, in: "td"))</tr>" }
    return
      "<table><thead><tr>\(each: cells(header, in: "th"))</tr></thead><tbody>\(each: body)</tbody></table>"
  }
}

extension [Passage] {
  /// The paragraphs, lists and tables. A page gives the headings itself.
  package var html: HTML {
    func item(_ text: String) -> HTML { "<li>\(text)</li>" }
    let pieces: [HTML] = compactMap { passage in
      switch passage {
      case .heading: nil
      case .paragraph(let text): "<p class=\"note\">\(text)</p>"
      case .list(let items): "<ul>\(each: items.map(item))</ul>"
      case .table(let table): table.html
      }
    }
    return "\(each: pieces)"
  }
}
