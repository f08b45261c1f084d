extension Completions {
  /// The script for bash 3.2 and later. Where it offers nothing, bash offers files.
  var bash: [String] {
    let head = """
      _glossa() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words= options=
        local typed=("${COMP_WORDS[@]:1:COMP_CWORD-1}") IFS=' '
        [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
        [[ $current == = ]] && current=
        case "${typed[*]} " in
      """
    let foot = """
        esac
        [[ $current == -* ]] && words=$options
        IFS=$' \\n'
        COMPREPLY=($(compgen -W "$words" -- "$current"))
      }
      complete -o default -F _glossa glossa
      """
    let menuCases = menus.map { "    '\($0.typed) ') words=\(Self.list($0.entries.map(\.word))) ;;" }
    return [head] + menuCases + interfaces.flatMap(Self.bashCase) + [foot]
  }

  private static func bashCase(for interface: Interface) -> [String] {
    let values = interface.options.filter { $0.valueName != nil }.map { option in
      let action =
        if !option.choices.isEmpty {
          "words=\(list(option.choices))"
        } else {
          option.takesPath ? ":" : "compopt +o default 2>/dev/null"
        }
      return "        \(option.names.joined(separator: "|"))) \(action) ;;"
    }
    let (words, options) = (interface.arguments.flatMap(\.choices), interface.options.flatMap(\.names))
    return ["    '\(interface.help.name) '*)", "      case $previous in"] + values + [
      "        *) words=\(list(words)) options=\(list(options)) ;;", "      esac ;;",
    ]
  }

  private static func list(_ words: [String]) -> String { words.joined(separator: " ").shellQuoted }
}
