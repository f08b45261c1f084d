import GlossaWorkflows

extension Message {
  /// Settings as a command line has them, ready to be pasted into a shell.
  static let flagSpelling: Spelling = { setting, value in
    if let job = workflows[setting] { return "`glossa \(job)\(value.map { " " + $0 } ?? "")`" }
    let flag = setting == "output" ? "-o" : "--" + key(of: setting).replacing("_", with: "-")
    guard let value else { return flag }
    return flag + " "
      + (setting == "hasHeader" ? (["false", "no"].contains(value) ? "no" : "yes") : shellWord(value))
  }

  /// This message with its settings spelled as flags and commands.
  var withFlags: String { spelled(by: Self.flagSpelling) }

  /// `text` in quotes, unless a shell takes it for one word as it is and it cannot pass for punctuation.
  static func shellWord(_ text: String) -> String {
    let isPlain = text.allSatisfy { $0.isLetter || $0.isNumber || "_-.,=/".contains($0) }
    return text == "-" || isPlain && text.contains { $0.isLetter || $0.isNumber }
      ? text : "'" + text.replacing("'", with: #"'\''"#) + "'"
  }
}
