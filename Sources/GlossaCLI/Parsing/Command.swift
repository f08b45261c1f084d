import GlossaWorkflows

/// A subcommand. Its `@Argument`, `@Option`, `@Flag` and `@OptionGroup` properties are its interface, and give
/// its parsing, its help, its completions and its part of the man page.
protocol Command {
  static var help: CommandHelp { get }
  init()
  func run(console: Console) throws
}

struct CommandHelp {
  /// The words that call the command, such as "train classifier".
  var name: String
  /// What it does, in one line.
  var summary: String
  var discussion = ""
  var examples: [String]
}

/// A command line that makes no sense, which ends with status 2.
func usageError(_ problem: String, remedy: String? = nil) -> GlossaError {
  GlossaError(problem, remedy: remedy, kind: .option)
}

/// The options that every command takes.
struct CommonOptions {
  @Flag("--json", help: "Print JSON: one object, or one a line for results by row.") var json
  @Flag("-q, --quiet", help: "Print no progress, notes or warnings.") var quiet
  @Option("--threads", "N", help: "Use at most N threads. Results do not depend on it.", limits: 1...1024)
  var threads: Int? = nil
  @Flag("-h, --help", help: "Show this help.") var help
  @Flag("--version", help: "Show Glossa's version.") var version
}
