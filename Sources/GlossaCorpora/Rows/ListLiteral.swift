import Glossa

/// Reads a list that JSON or Python wrote into a table's cell, such as `['a', "it's", (0, 3)]`.
enum ListLiteral {
  static func parse(_ text: String) -> [JSONValue]? {
    guard text.utf8.last == UInt8(ascii: "]") else { return nil }
    return ((try? JSONValue(parsing: text)) ?? (try? JSONValue(parsing: json(fromPython: text))))?.array
  }

  /// Rewrites Python's quotes, tuples and constants as JSON's.
  private static func json(fromPython text: String) -> [UInt8] {
    var output: [UInt8] = []
    var rest = Array(text.utf8)[...]
    while let byte = rest.popFirst() {
      switch Unicode.Scalar(byte) {
      case "'", "\"": copyString(closedBy: byte, from: &rest, to: &output)
      case "(": output.append(UInt8(ascii: "["))
      case ")": output.append(UInt8(ascii: "]"))
      case "T", "F": output.append(byte | 0x20)
      case "N" where rest.starts(with: "one".utf8):
        output += "null".utf8
        rest = rest.dropFirst(3)
      default: output.append(byte)
      }
    }
    return output
  }

  private static func copyString(
    closedBy quote: UInt8, from rest: inout ArraySlice<UInt8>, to output: inout [UInt8]
  ) {
    output.append(.doubleQuote)
    while let byte = rest.popFirst(), byte != quote {
      if byte == .backslash, let escaped = rest.popFirst() {
        output +=
          escaped == .singleQuote
          ? [escaped] : escaped == UInt8(ascii: "x") ? Array("\\u00".utf8) : [byte, escaped]
      } else {
        output += byte == .doubleQuote ? [.backslash, byte] : [byte]
      }
    }
    output.append(.doubleQuote)
  }
}
