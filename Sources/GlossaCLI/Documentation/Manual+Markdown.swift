import GlossaWorkflows

extension Manual {
  /// The manual as the page Notebooks-free-docs/commands.md.
  var markdown: [String] {
    ["<!-- Written by `make manual` from the commands' definitions. -->", "", "# Command reference"]
      + blocks.flatMap { [""] + Self.markdown(for: $0) }
  }

  private static func markdown(for block: Block) -> [String] {
    switch block {
    case .section(let title): ["## \(title)"]
    case .subsection(let title): ["### \(title)"]
    case .paragraph(let text): escaped(text).wrapped(to: 110)
    case .code(let lines): ["```console"] + lines + ["```"]
    case .definitions(let title, let entries):
      ["| \(title) | |", "|---|---|"]
        + entries.map { "| `\(cell($0.term))` | \(cell(escaped($0.meaning))) |" }
    case .references(let introduction, let titles):
      ["\(introduction): \(titles.map(link).joined(separator: ", "))."]
    }
  }

  private static func link(to title: String) -> String {
    "[\(title)](#\(title.lowercased().replacing(" ", with: "-")))"
  }

  private static func cell(_ text: String) -> String { text.replacing("|", with: #"\|"#) }

  /// `text` with nothing that Markdown would take for a tag or for emphasis, outside its `code`.
  private static func escaped(_ text: String) -> String {
    var isCode = false
    return text.reduce(into: "") { result, character in
      if character == "`" { isCode.toggle() }
      if !isCode && #"\<*"#.contains(character) { result.append("\\") }
      result.append(character)
    }
  }
}
