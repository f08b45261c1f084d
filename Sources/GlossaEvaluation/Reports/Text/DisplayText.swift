extension String {
  /// This text on one line, with what could drive a terminal or reorder a line shown as symbols.
  package var withVisibleControls: String {
    if utf8.allSatisfy({ (0x20..<0x7F).contains($0) }) { return self }
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      switch scalar.value {
      case 0x09, 0x0A, 0x0D, 0x85, 0x2028, 0x2029: " "
      case ..<0x20: Unicode.Scalar(0x2400 + scalar.value) ?? "\u{FFFD}"
      case 0x7F...0x9F, 0x202A...0x202E, 0x2066...0x2069: "\u{FFFD}"
      default: scalar
      }
    }
    return String(UnicodeScalarView(scalars))
  }

  /// How many columns of a terminal this text takes.
  package var displayWidth: Int { reduce(0) { $0 + $1.displayWidth } }

  /// This text, cut with an ellipsis if it is wider than `width` columns.
  func truncated(toWidth width: Int) -> String {
    guard String(prefix(width + 1)).displayWidth > width else { return self }
    var room = width - 1
    return prefix { character in
      room -= character.displayWidth
      return room >= 0
    } + "…"
  }
}

extension StringProtocol {
  /// The words of this text on lines of at most `width` columns, where they fit.
  package func wrapped(to width: Int) -> [String] {
    split(whereSeparator: \.isWhitespace).reduce(into: []) { lines, word in
      if let last = lines.last, (last + " " + word).displayWidth <= width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
  }
}

extension Character {
  /// Two columns for East Asian scripts and emoji, and one for the rest.
  fileprivate var displayWidth: Int {
    guard let first = unicodeScalars.first, !first.isASCII else { return 1 }
    switch first.value {
    case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F, 0xFF01...0xFF60,
      0x20000...0x3FFFD:
      return 2
    default:
      return first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}") ? 2 : 1
    }
  }
}
