/// The commands of one step of a user's work.
struct CommandGroup {
  let title: String
  let commands: [any Command.Type]

  /// Each command's name and what it does.
  var summaries: [(term: String, meaning: String)] { commands.map { ($0.help.name, $0.help.summary) } }
}
