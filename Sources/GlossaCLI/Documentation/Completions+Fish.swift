extension Completions {
  /// The script for fish.
  var fish: [String] {
    let head = """
      function __glossa_after
        set -l typed (commandline -opc)
        set -e typed[1]
        string match -q -- $argv[1] "$typed "
      end
      """
    let menuLines = menus.flatMap { menu in
      menu.entries.map { Self.rule(after: "\(menu.typed) ", "-f -a \($0.word) -d \($0.summary.shellQuoted)") }
    }
    let commandLines = interfaces.flatMap { interface in
      (interface.arguments.filter { !$0.choices.isEmpty } + interface.options).map {
        Self.rule(after: "\(interface.help.name) *", Self.fishFlags(for: $0))
      }
    }
    return [head] + menuLines + commandLines
  }

  private static func rule(after pattern: String, _ flags: String) -> String {
    "complete -c glossa -n \"__glossa_after '\(pattern)'\" \(flags)"
  }

  private static func fishFlags(for parameter: Parameter) -> String {
    var flags = parameter.names.map { $0.hasPrefix("--") ? "-l \($0.dropFirst(2))" : "-s \($0.dropFirst())" }
    if parameter.valueName != nil { flags.append(flags.isEmpty ? "-f" : parameter.takesPath ? "-r" : "-x") }
    if !parameter.choices.isEmpty {
      flags.append("-a \(parameter.choices.joined(separator: " ").shellQuoted)")
    }
    return (flags + ["-d", parameter.shortHelp.shellQuoted]).joined(separator: " ")
  }
}
