import GlossaWorkflows

/// Finds the command, runs it, and turns what it throws into a message and an exit status.
@main
enum Main {
  static func main() {
    BLAS.stopIdleThreads()
    Signals.install()
    var console = Console()
    let status: Int32
    do {
      try run(Array(CommandLine.arguments.dropFirst()), console: &console)
      try console.flush()
      status = 0
    } catch {
      status = report(error, to: console)
    }
    exit(status)
  }

  private static func run(_ words: [String], console: inout Console) throws {
    let words = words.first == "help" ? words.dropFirst() + ["--help"] : words
    guard let (type, rest) = findCommand(in: words) else {
      return try answerWithoutCommand(words, console: console)
    }
    let interface = Interface(type)
    try interface.parse(rest)
    let common = interface.common
    if common.help { return interface.printHelp(to: console) }
    if common.version { return Overview.printVersion(to: console, verbose: false) }
    console = Console(wantsJSON: common.json, isQuiet: common.quiet)
    try withThreadLimit(common.threads ?? Parallel.threadCount) {
      try interface.command.run(console: console)
    }
  }

  /// The command that `words` name, and the other words. Common options may stand before its name.
  private static func findCommand(in words: [String]) -> (any Command.Type, [String])? {
    var start = 0
    while start < words.count, Interface.isOption(words[start]) {
      start += words[start] == "--threads" ? 2 : 1
    }
    for type in commands {
      let name = type.help.name.split(separator: " ").map(String.init)
      guard words.dropFirst(start).starts(with: name) else { continue }
      return (type, Array(words.prefix(start) + words.dropFirst(start + name.count)))
    }
    return nil
  }

  private static func answerWithoutCommand(_ words: [String], console: Console) throws {
    let names = commands.map { $0.help.name }
    let typed = words.filter { !Interface.isOption($0) }
    if words.contains("--version") {
      Overview.printVersion(to: console, verbose: words.contains("--verbose"))
    } else if words.isEmpty
      || (words.contains { $0 == "--help" || $0 == "-h" } && typed.allSatisfy { $0 == "train" })
    {
      Overview.printHelp(to: console)
    } else if typed.first == "train" {
      let kinds = names.filter { $0.hasPrefix("train ") }.map { "`glossa \($0)`" }
      let guess = typed.count > 1 ? kinds.nearest(to: "`glossa train \(typed[1])`") : nil
      throw usageError(
        "`glossa train` needs the kind of model", remedy: "Use \(guess ?? kinds.listed(conjunction: "or")).")
    } else {
      let word = typed.first ?? words[0]
      let guess = (names + ["train", "--help", "--version"]).nearest(to: word)
      throw usageError(
        "there is no command \(word.quoted())",
        remedy: guess.map { "Did you mean \($0)?" } ?? "See `glossa --help`.")
    }
  }

  private static func report(_ error: any Error, to console: Console) -> Int32 {
    if error is Console.ClosedPipe { return 0 }
    if let gate = error as? MissedGate {
      for reason in gate.reasons { console.tell("\("failed:", .red, .bold) \(reason)") }
      return 3
    }
    let known = error as? GlossaError
    console.tell("\("error:", .red, .bold) \(known?.message.withFlags ?? String(describing: error))")
    return known?.kind == .option ? 2 : 1
  }
}
