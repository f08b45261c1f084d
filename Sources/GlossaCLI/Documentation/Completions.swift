import GlossaWorkflows

/// What a shell can offer at each point of a command line.
struct Completions {
  /// The words that can follow the start of a command's name.
  struct Menu {
    /// "" or "train".
    let typed: String
    var entries: [(word: String, summary: String)]
  }

  let interfaces: [Interface]
  private(set) var menus = [Menu(typed: "", entries: [])]

  init(commands: [any Command.Type]) {
    interfaces = commands.map(Interface.init)
    for help in interfaces.map(\.help) {
      let words = help.name.split(separator: " ").map(String.init)
      let (typed, entry) = (words.dropLast().joined(separator: " "), (words[words.count - 1], help.summary))
      if let index = menus.firstIndex(where: { $0.typed == typed }) {
        menus[index].entries.append(entry)
      } else {
        menus[0].entries.append((typed, "Choose a kind of model to \(typed)."))
        menus.append(Menu(typed: typed, entries: [entry]))
      }
    }
  }
}

extension Parameter {
  /// The names that help gives to values that are files or folders, before any ending.
  private static let pathNames: Set<Substring> = ["DATA", "DIR", "FILE", "MODEL", "NAME|PATH", "NEW", "OLD"]

  var takesPath: Bool { valueName.map { Self.pathNames.contains($0.prefix { $0 != "." }) } ?? false }

  /// The help's first sentence, which is what fits in a menu.
  var shortHelp: String {
    let sentence = help.firstRange(of: ". ").map { help[..<$0.lowerBound] } ?? help[...]
    return String(sentence.last == "." ? sentence.dropLast() : sentence)
  }
}

extension String {
  /// This text as one word for bash, zsh or fish.
  var shellQuoted: String {
    "'" + map { $0 == "'" || $0 == "\\" ? "'\\\($0)'" : String($0) }.joined() + "'"
  }
}
