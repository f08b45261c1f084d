extension Completions {
  /// The script for zsh, which works both as `_glossa` on `fpath` and when it is sourced.
  var zsh: [String] {
    let head = """
      #compdef glossa
      _glossa() {
        local -a menu
        case "${(j: :)words[2,CURRENT-1]} " in
      """
    let foot = """
        esac
      }
      if [[ $funcstack[1] == _glossa ]]; then _glossa "$@"; else compdef _glossa glossa; fi
      """
    let menuCases = menus.flatMap { menu in
      ["    '\(menu.typed) ')", "      menu=("]
        + menu.entries.map { "        " + "\($0.word):\($0.summary)".shellQuoted }
        + ["      )", "      _describe command menu ;;"]
    }
    return [head] + menuCases + interfaces.flatMap(Self.zshCase) + [foot]
  }

  private static func zshCase(for interface: Interface) -> [String] {
    let depth = interface.help.name.split(separator: " ").count
    let arguments = interface.arguments.map { ($0.repeats ? "*" : "") + value(of: $0) }
    let options = interface.options.flatMap { option in
      option.names.map { name in
        let head = option.repeats ? "*" : "(\(option.names.joined(separator: " ")))"
        let equals = option.valueName != nil && name.hasPrefix("--") ? "=" : ""
        return "\(head)\(name)\(equals)[\(escaped(option.shortHelp))]\(value(of: option))"
      }
    }
    return ["    '\(interface.help.name) '*)", "      shift \(depth) words; (( CURRENT -= \(depth) ))"]
      + ["      _arguments -S \\"] + (options + arguments).map { "        \($0.shellQuoted) \\" } + [
        "      ;;"
      ]
  }

  /// The part of a specification that says what a value is, and how to complete it.
  private static func value(of parameter: Parameter) -> String {
    guard let name = parameter.valueName else { return "" }
    let choices = parameter.choices.isEmpty ? " " : "(\(parameter.choices.joined(separator: " ")))"
    return ":\(escaped(name)):\(parameter.takesPath ? "_files" : choices)"
  }

  private static func escaped(_ text: String) -> String {
    text.map { #"\[]:"#.contains($0) ? "\\\($0)" : String($0) }.joined()
  }
}
