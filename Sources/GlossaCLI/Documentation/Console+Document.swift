extension Console {
  /// Prints the lines of a script or a page exactly as they are.
  func print(document lines: [String]) throws {
    guard !wantsJSON else { throw usageError("this command has no JSON form", remedy: "Leave out --json.") }
    for line in lines { write((line + "\n").utf8) }
  }
}
