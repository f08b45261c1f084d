extension JSONValue {
  /// This value as JSON text: on one line, or indented by two spaces.
  package func text(indented: Bool = false) -> String {
    String(decoding: bytes(indented: indented), as: UTF8.self)
  }

  package func bytes(indented: Bool = false) -> [UInt8] {
    var output: [UInt8] = []
    write(to: &output, depth: indented ? 0 : nil)
    return output
  }

  /// Appends this value to `output`, indented to `depth` if there is one.
  package func write(to output: inout [UInt8], depth: Int? = nil) {
    switch self {
    case .null: output += "null".utf8
    case .boolean(let value): output += (value ? "true" : "false").utf8
    case .number(let digits): output.append(utf8: digits)
    case .string(let text): Self.write(text, to: &output)
    case .array(let values):
      Self.write(values, between: ("[", "]"), to: &output, depth: depth) { value, output in
        value.write(to: &output, depth: depth.map { $0 + 1 })
      }
    case .object(let members):
      Self.write(members, between: ("{", "}"), to: &output, depth: depth) { member, output in
        Self.write(member.key, to: &output)
        output.append(UInt8(ascii: ":"))
        if depth != nil { output.append(UInt8(ascii: " ")) }
        member.value.write(to: &output, depth: depth.map { $0 + 1 })
      }
    }
  }

  private static func write<Item>(
    _ items: [Item], between brackets: (Unicode.Scalar, Unicode.Scalar), to output: inout [UInt8],
    depth: Int?, item write: (Item, inout [UInt8]) -> Void
  ) {
    func startLine(indent: Int) {
      guard let depth else { return }
      output.append(UInt8(ascii: "\n"))
      output += repeatElement(UInt8(ascii: " "), count: 2 * (depth + indent))
    }
    output.append(UInt8(ascii: brackets.0))
    for index in items.indices {
      if index > 0 { output.append(UInt8(ascii: ",")) }
      startLine(indent: 1)
      write(items[index], &output)
    }
    if !items.isEmpty { startLine(indent: 0) }
    output.append(UInt8(ascii: brackets.1))
  }

  /// Writes a string. DEL and the C1 controls are escaped too, so that JSON is safe on a terminal.
  private static func write(_ text: String, to output: inout [UInt8]) {
    var text = text
    output.append(UInt8(ascii: "\""))
    text.withUTF8 { bytes in
      var plain = 0
      for index in bytes.indices {
        let byte = bytes[index]
        let isC1 = byte >= 0x80 && byte < 0xA0 && bytes[index - 1] == 0xC2
        guard byte < 0x20 || byte == 0x22 || byte == 0x5C || byte == 0x7F || isC1 else { continue }
        output += bytes[plain..<(isC1 ? index - 1 : index)]
        output.append(utf8: escape(byte))
        plain = index + 1
      }
      output += UnsafeBufferPointer(rebasing: bytes[plain...])
    }
    output.append(UInt8(ascii: "\""))
  }

  private static func escape(_ byte: UInt8) -> String {
    switch Unicode.Scalar(byte) {
    case "\"": #"\""#
    case "\\": #"\\"#
    case "\n": #"\n"#
    case "\r": #"\r"#
    case "\t": #"\t"#
    default: (byte < 16 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16)
    }
  }
}

extension [UInt8] {
  /// Appends a string's bytes with one copy.
  package mutating func append(utf8 text: String) {
    var text = text
    text.withUTF8 { append(contentsOf: $0) }
  }
}
