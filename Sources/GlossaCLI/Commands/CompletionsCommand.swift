import GlossaWorkflows

struct CompletionsCommand: Command {
  static let help = CommandHelp(
    name: "completions", summary: "Print the script that makes a shell complete commands and options.",
    discussion: "`make install` puts these where the shells look for them.",
    examples: [
      "source <(glossa completions bash)", "glossa completions fish > ~/.config/fish/completions/glossa.fish",
    ])

  enum Shell: String, CaseIterable, SettingValue {
    case bash, zsh, fish
  }

  @Argument("SHELL", help: "The shell.") var shell = Shell.bash

  func run(console: Console) throws {
    let completions = Completions(commands: commands)
    switch shell {
    case .bash: try console.print(document: completions.bash)
    case .zsh: try console.print(document: completions.zsh)
    case .fish: try console.print(document: completions.fish)
    }
  }
}
