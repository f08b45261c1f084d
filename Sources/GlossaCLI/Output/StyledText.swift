import GlossaWorkflows

/// Text for a terminal. Whatever is interpolated into it has its control characters made visible, so that a
/// user's text or label can never move the cursor or change a colour.
///
///     console.print("Saved \(path, .bold)")
struct StyledText: ExpressibleByStringInterpolation {
  /// Parameters of the terminal's "select graphic rendition" sequence.
  enum Style: String {
    case bold = "1"
    case faint = "2"
    case underlined = "4"
    case red = "31"
    case green = "32"
    case yellow = "33"
    case blue = "34"
    case magenta = "35"
    case cyan = "36"
  }

  private var runs: [(text: String, styles: [Style])] = []

  init(_ text: some StringProtocol, _ styles: Style...) { self.init(text, styles: styles) }
  init(_ text: some StringProtocol, styles: [Style]) { runs = [(String(text).withVisibleControls, styles)] }
  init(stringLiteral text: String) { runs = [(text, [])] }
  init(stringInterpolation: StringInterpolation) { self = stringInterpolation.text }

  struct StringInterpolation: StringInterpolationProtocol {
    var text: StyledText = ""

    init(literalCapacity: Int, interpolationCount: Int) {}
    mutating func appendLiteral(_ literal: String) { text.runs.append((literal, [])) }
    mutating func appendInterpolation(_ other: StyledText) { text += other }

    mutating func appendInterpolation(_ value: String, _ styles: Style...) {
      text += StyledText(value, styles: styles)
    }

    mutating func appendInterpolation(_ value: some CustomStringConvertible, _ styles: Style...) {
      text += StyledText(value.description, styles: styles)
    }
  }

  static func += (text: inout StyledText, more: StyledText) { text.runs += more.runs }

  func write(to output: inout [UInt8], inColor: Bool) {
    for (text, styles) in runs {
      let isStyled = inColor && !styles.isEmpty
      output.append(
        utf8: isStyled ? "\u{1B}[\(styles.map(\.rawValue).joined(separator: ";"))m\(text)\u{1B}[0m" : text)
    }
  }
}
