import GlossaWorkflows

extension Manual {
  /// The manual in roff, with the `man` macros.
  var manPage: [String] {
    let head = [
      ".TH GLOSSA 1 \"\" \"Glossa \(Overview.version)\" \"User Commands\"",
      // Hyphenation would break options in two.
      ".nh", ".ad l",
      ".SH NAME", #"glossa \- train, measure and run text classifiers and word taggers"#,
      ".SH SYNOPSIS", ".B glossa", "COMMAND [ARGUMENTS] [OPTIONS]",
    ]
    // A heading starts a paragraph by itself.
    return blocks.flatMap(Self.roff).reduce(into: head) { lines, line in
      if line != ".PP" || lines.last?.hasPrefix(".S") == false { lines.append(line) }
    }
  }

  private static func roff(for block: Block) -> [String] {
    switch block {
    case .section(let title): [".SH \(escaped(title.uppercased()))"]
    case .subsection(let title): [".SS \(escaped(title))"]
    case .paragraph(let text): [".PP"] + prose(text)
    case .code(let lines): [".PP", ".RS 4", ".nf"] + lines.map(escaped) + [".fi", ".RE"]
    case .definitions(_, let entries):
      entries.flatMap { [".TP", #"\fB"# + escaped($0.term) + #"\fR"#] + prose($0.meaning) }
    case .references(let introduction, let titles):
      [".PP"] + prose("\(introduction): \(titles.joined(separator: ", ")).")
    }
  }

  private static func prose(_ text: String) -> [String] { text.wrapped(to: 70).map(escaped) }

  /// `line` in ASCII, such that roff takes none of it for a request and its options can be copied.
  private static func escaped(_ line: String) -> String {
    let pieces = line.unicodeScalars.map { scalar in
      switch scalar {
      case "\\": return #"\e"#
      case "-": return #"\-"#
      case "'": return #"\(aq"#
      case "`": return #"\(ga"#
      case _ where scalar.isASCII: return String(scalar)
      default:
        let digits = String(scalar.value, radix: 16, uppercase: true)
        return #"\[u"# + String(repeating: "0", count: max(0, 4 - digits.count)) + digits + "]"
      }
    }
    return (line.hasPrefix(".") ? #"\&"# : "") + pieces.joined()
  }
}
