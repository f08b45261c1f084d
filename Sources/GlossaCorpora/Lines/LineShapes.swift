/// Tells structured text by the shape of its first lines. Each test must fail on prose, on chats and on tables.
enum LineShapes {
  /// Keys and list items throughout, with something nested under a key.
  static func areYAML(_ lines: [String]) -> Bool {
    let lines = lines.filter { !$0.trimmed.hasPrefix("#") && $0.trimmed != "---" }
    func key(of line: String) -> Substring? {
      let body = line.drop { $0 == " " || $0 == "-" }
      let key = body.prefix(while: isNameCharacter)
      let rest = body[key.endIndex...]
      return key.first?.isLowercase == true && (rest == ":" || rest.hasPrefix(": ")) ? key : nil
    }
    func isInner(_ line: String) -> Bool { line.hasPrefix("  ") || line.hasPrefix("- ") }
    return lines.first.flatMap(key) != nil && lines.share { key(of: $0) != nil || isInner($0) } > 0.95
      && lines.count { key(of: $0) != nil } > 1 && lines.contains(where: isInner)
  }

  /// Sections in brackets, and `key = value` under them.
  static func areSettings(_ lines: [String]) -> Bool {
    let lines = lines.map(\.trimmed).filter { !$0.hasPrefix("#") && !$0.hasPrefix(";") }
    func isSection(_ line: String) -> Bool {
      line.hasPrefix("[") && line.hasSuffix("]")
        && line.allSatisfy { isNameCharacter($0) || "[]".contains($0) }
    }
    return lines.contains(where: isSection) && lines.contains(where: isAssignment)
      && lines.share { isSection($0) || isAssignment($0) || $0.hasPrefix("\"") || $0 == "]" } > 0.8
  }

  static func areSQL(_ lines: [String]) -> Bool {
    let statements = lines.map { $0.trimmed.lowercased() }.filter {
      !$0.hasPrefix("--") && !$0.hasPrefix("/*")
    }
    let writes = ["create table ", "insert into ", "copy "]
    let openings =
      writes + ["drop table ", "set ", "begin", "pragma ", "use ", "create ", "start transaction"]
    return statements.first.map { openings.contains(where: $0.hasPrefix) } == true
      && statements.contains { writes.contains(where: $0.hasPrefix) && $0.contains("(") }
      && statements.contains { $0.hasSuffix(";") || $0.hasSuffix("),") }
  }

  /// A label, and then `index:value` pairs.
  static func areSparseFeatures(_ lines: [String]) -> Bool {
    lines.share { line in
      let pairs = line.words.dropFirst().prefix(5).prefix { $0 != "#" }.map { $0.split(separator: ":") }
      return !pairs.isEmpty
        && pairs.allSatisfy { $0.count == 2 && (Int($0[0]) != nil || $0[0] == "qid") && Double($0[1]) != nil }
    } > 0.9
  }

  /// Lists and dictionaries as a program's source has them, and JSON does not.
  static func areLiterals(_ lines: [String]) -> Bool {
    let lines = lines.map(\.trimmed).filter { !$0.hasPrefix("#") && !$0.hasPrefix("//") }
    guard let first = lines.first else { return false }
    let declared = ["const ", "var ", "let "].first(where: first.hasPrefix).map { first.dropFirst($0.count) }
    let isList =
      isAssignment(declared.map(String.init) ?? first)
      && ["= [", "=[", "= {", "={"].contains { first.contains($0) }
    return isList
      || lines.share {
        ["{'", "[{'", "[('", "[(\"", "('", "(\""].contains(where: $0.hasPrefix)
          && "}]),".contains($0.last ?? " ")
      } > 0.8
  }

  static func areTrees(_ lines: [String]) -> Bool {
    lines.share { $0.trimmed.hasPrefix("(") && $0.utf8.count { $0 == UInt8(ascii: "(") } > 1 } > 0.9
      && lines.share { $0.contains("))") } > 0.5
  }

  private static func isAssignment(_ line: String) -> Bool {
    let key = line.prefix(while: isNameCharacter)
    return !key.isEmpty && line[key.endIndex...].drop { $0 == " " }.first == "="
  }

  private static func isNameCharacter(_ character: Character) -> Bool {
    character.isASCII && (character.isLetter || character.isNumber || "_-.".contains(character))
  }
}
