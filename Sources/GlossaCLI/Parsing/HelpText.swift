import GlossaWorkflows

extension Parameter {
  /// "DATA...", "[TEXT...]" or "-o MODEL".
  var synopsis: String {
    let text =
      (names.prefix(1) + [valueName].compactMap { $0 }).joined(separator: " ") + (repeats ? "..." : "")
    return isRequired ? text : "[\(text)]"
  }

  /// "-o, --output MODEL".
  var heading: String {
    [names.joined(separator: ", "), valueName ?? ""].filter { !$0.isEmpty }.joined(separator: " ")
  }

  /// The help, with the choices and whether it may repeat.
  var explanation: String {
    help + (choices.isEmpty ? "" : " One of: \(choices.joined(separator: ", ")).")
      + (repeats && !names.isEmpty ? " May repeat." : "")
  }
}

extension Interface {
  var usage: String {
    let shown = arguments + options.filter(\.isRequired)
    return (["glossa", help.name] + shown.map(\.synopsis) + ["[OPTIONS]"]).joined(separator: " ")
  }

  func printHelp(to console: Console) {
    console.print("\(help.summary)\n\n\("Usage:", .bold) \(usage)")
    for paragraph in help.discussion.split(separator: "\n\n") {
      console.print(lines: [""] + paragraph.wrapped(to: console.width))
    }
    console.print("\n\("Examples:", .bold)")
    console.print(lines: help.examples.map { "  " + $0 })
    for section in [Section(title: "Arguments", parameters: arguments)] + sections
    where !section.parameters.isEmpty {
      console.print("\n\(section.title + ":", .bold)")
      console.printDefinitions(section.parameters.map { ($0.heading, $0.explanation) })
    }
  }
}

extension Console {
  /// Prints terms in one column and their wrapped meanings in a second.
  func printDefinitions(_ entries: [(term: String, meaning: String)], termWidth: Int = 24) {
    let margin = String(repeating: " ", count: termWidth + 4)
    for entry in entries {
      var lines = entry.meaning.wrapped(to: width - margin.count).map { margin + $0 }
      if entry.term.count > termWidth || lines.isEmpty {
        lines.insert("  " + entry.term, at: 0)
      } else {
        lines[0] = "  " + entry.term + lines[0].dropFirst(entry.term.count + 2)
      }
      print(lines: lines)
    }
  }
}
