import GlossaWorkflows

/// A command with its parameters, ready to parse a command line or to be described.
struct Interface {
  struct Section {
    let title: String
    var parameters: [Parameter]
  }

  let command: any Command
  let common = CommonOptions()
  /// The command's own options, then its groups, then the common ones.
  private(set) var sections: [Section] = []
  private(set) var arguments: [Parameter] = []

  var help: CommandHelp { type(of: command).help }
  var options: [Parameter] { sections.flatMap(\.parameters) }

  init(_ type: any Command.Type) {
    command = type.init()
    collect(from: command, title: "Options")
    collect(from: common, title: "Everywhere")
  }

  private mutating func collect(from value: Any, title: String) {
    let properties = Mirror(reflecting: value).children.map(\.value)
    for case let parameter as Parameter in properties {
      if parameter.names.isEmpty {
        arguments.append(parameter)
      } else if options.contains(where: { $0.names == parameter.names }) {
        // A command's own option takes the place of a group's.
        continue
      } else if let index = sections.firstIndex(where: { $0.title == title }) {
        sections[index].parameters.append(parameter)
      } else {
        sections.append(Section(title: title, parameters: [parameter]))
      }
    }
    for case let group as any TitledOptions in properties.filter({ !($0 is Parameter) }) {
      collect(from: group.options, title: group.title)
    }
  }

  /// Fills in the command's properties.
  func parse(_ words: some Collection<String>) throws {
    var rest = Array(words)[...]
    var positional: [String] = []
    while let word = rest.popFirst() {
      if word == "--" {
        positional += rest
        break
      }
      if Self.isOption(word) { try parseOption(word, rest: &rest) } else { positional.append(word) }
    }
    if common.help || common.version { return }
    try assign(positional[...])
    if let missing = (arguments + options).first(where: { $0.isRequired && !$0.wasGiven }) {
      throw usageError(
        "\(missing.synopsis) is missing", remedy: help.examples.first.map { "For example: \($0)" })
    }
  }

  /// "-", "-5 stars" and "- a list item" are texts.
  static func isOption(_ word: String) -> Bool {
    let name = word.prefix { $0 != "=" }
    return name.first == "-" && name.drop { $0 == "-" }.first?.isLetter == true && !name.contains(" ")
  }

  private func parseOption(_ word: String, rest: inout ArraySlice<String>) throws {
    let name = String(word.prefix { $0 != "=" })
    let attached = word.contains("=") ? String(word.dropFirst(name.count + 1)) : nil
    guard let option = options.first(where: { $0.names.contains(name) }) else {
      let guess = options.compactMap(\.names.last).nearest(to: name)
      throw usageError(
        "`glossa \(help.name)` has no option \(name)",
        remedy: guess.map { "Did you mean \($0)?" } ?? "See `glossa \(help.name) --help`.")
    }
    guard let valueName = option.valueName else {
      guard attached == nil else { throw usageError("\(name) takes no value") }
      return try option.accept("")
    }
    guard let value = attached ?? (rest.first.map(Self.isOption) == false ? rest.popFirst() : nil) else {
      throw usageError("\(name) needs a value", remedy: "Write \(name) \(valueName).")
    }
    try option.accept(value)
  }

  private func assign(_ words: ArraySlice<String>) throws {
    var rest = words
    for (index, argument) in arguments.enumerated() {
      let count = argument.repeats ? max(0, rest.count - (arguments.count - index - 1)) : 1
      for word in rest.prefix(count) { try argument.accept(word) }
      rest = rest.dropFirst(count)
    }
    if let extra = rest.first {
      throw usageError("\(extra.quoted()) is one argument too many", remedy: "Usage: \(usage)")
    }
  }
}
