// Values that have a notation of their own.

/// `KEY=VALUE`, cut at the last "=" for a number and at the first for anything else.
package struct Assignment<Value: SettingValue>: SettingValue {
  package let key: String
  package let value: Value

  package init?(spelled text: String) {
    let cut = Value.self == String.self ? text.firstIndex(of: "=") : text.lastIndex(of: "=")
    guard let cut, cut != text.startIndex, let value = Value(spelled: String(text[cut...].dropFirst()))
    else { return nil }
    key = String(text[..<cut])
    self.value = value
  }

  package static var expectation: String { "a name, \"=\" and \(Value.expectation)" }
}

extension Array {
  /// The values of a repeated `KEY=VALUE` setting. The last one for a key holds.
  package func byKey<Value>() -> [String: Value] where Element == Assignment<Value> {
    Dictionary(map { ($0.key, $0.value) }) { _, last in last }
  }
}

extension [String] {
  /// The items of a repeated setting whose values may be lists.
  package var commaSeparatedItems: [String] {
    flatMap { $0.split { $0 == "," || $0 == " " }.map(String.init) }
  }
}

/// A size such as `500kB`, `1MB` or `2MiB`.
package struct ByteCount: SettingValue {
  package let bytes: Int

  package init?(spelled text: String) {
    let units: [String: Double] = [
      "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9,
      "kib": 0x1p10, "mib": 0x1p20, "gib": 0x1p30,
    ]
    let digits = text.prefix { $0.isNumber || $0 == "." }
    let unit = text.dropFirst(digits.count).drop { $0 == " " }.lowercased()
    guard let number = Double(digits), let factor = units[unit],
      let bytes = Int(exactly: (number * factor).rounded())
    else { return nil }
    self.bytes = bytes
  }

  package static var expectation: String { "a size such as 500kB, 20MB or 1.5GB" }
}

/// The lengths of n-grams: "2-5", "3" or "none".
package struct Lengths: SettingValue {
  package let range: ClosedRange<Int>

  package init?(spelled text: String) {
    let ends = text == "none" ? [0] : text.split { "-.,".contains($0) }.map { Int($0) }
    guard ends.count <= 2, case let low?? = ends.first, case let high?? = ends.last, low <= high else {
      return nil
    }
    range = low...high
  }

  package static var expectation: String { "a length such as 2, a range such as 1-3, or none" }
}

/// The sizes of a network's layers: "256,128".
package struct LayerSizes: SettingValue {
  package let values: [Int]

  package init?(spelled text: String) {
    let parts = text.split(separator: ",", omittingEmptySubsequences: false)
    values = parts.compactMap { Int($0) }
    if values.count != parts.count { return nil }
  }

  package static var expectation: String { "whole numbers with commas between" }
}

/// One character, or the name of one that is awkward to type.
package struct Separator: SettingValue {
  package let character: Character

  package init?(spelled text: String) {
    let names: [String: Character] = [
      "tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "bar": "|", "space": " ",
    ]
    guard let character = names[text] ?? (text.count == 1 ? text.first : nil) else { return nil }
    self.character = character
  }

  package static var expectation: String { "one character, or tab, comma, semicolon, bar or space" }
}

extension Grouping: SettingValue {
  package init?(spelled text: String) {
    let mark = "@entity:"
    if text.hasPrefix(mark), text != mark {
      self = .entity(label: String(text.dropFirst(mark.count)))
    } else if text.isEmpty || text.hasPrefix("@entit") {
      return nil
    } else {
      self = text == "@language" ? .language : .column(text)
    }
  }

  package static var expectation: String { "a column's name, @language, or @entity: and a label such as PER" }
}
