import GlossaWorkflows

/// A type that a command line can spell. An enum of strings needs only to be `CaseIterable`.
protocol ArgumentValue {
  init?(argument: String)
  /// What a value looks like, to finish "--option takes …".
  static var expectation: String { get }
  static var choices: [String] { get }
  static var repeats: Bool { get }
  /// Takes in the value of a repeated option.
  mutating func merge(_ later: Self)
}

extension ArgumentValue {
  static var expectation: String { choices.listed(conjunction: "or", limit: 40) }
  static var choices: [String] { [] }
  static var repeats: Bool { false }
  mutating func merge(_ later: Self) { self = later }
}

extension ArgumentValue where Self: CaseIterable & RawRepresentable<String> {
  init?(argument: String) { self.init(rawValue: argument) }
  static var choices: [String] { allCases.map(\.rawValue) }
}

extension String: ArgumentValue {
  init?(argument: String) { self = argument }
  static var expectation: String { "text" }
}

extension Int: ArgumentValue {
  init?(argument: String) { self.init(argument) }
  static var expectation: String { "a whole number" }
}

extension UInt64: ArgumentValue {
  init?(argument: String) { self.init(argument) }
  static var expectation: String { "a whole number of 0 or more" }
}

extension Double: ArgumentValue {
  init?(argument: String) {
    guard let number = Double(argument), number.isFinite else { return nil }
    self = number
  }

  static var expectation: String { "a number" }

  /// "3" rather than "3.0".
  var argumentText: String { Int(exactly: self)?.grouped ?? description }
}

extension Optional: ArgumentValue where Wrapped: ArgumentValue {
  init?(argument: String) {
    guard let value = Wrapped(argument: argument) else { return nil }
    self = .some(value)
  }

  static var expectation: String { Wrapped.expectation }
  static var choices: [String] { Wrapped.choices }
}

extension Array: ArgumentValue where Element: ArgumentValue {
  init?(argument: String) {
    guard let element = Element(argument: argument) else { return nil }
    self = [element]
  }

  static var expectation: String { Element.expectation }
  static var choices: [String] { Element.choices }
  static var repeats: Bool { true }
  mutating func merge(_ later: Self) { self += later }
}

/// `KEY=VALUE`, cut at the last "=" for a number and at the first for anything else.
struct Assignment<Value: ArgumentValue>: ArgumentValue {
  let key: String
  let value: Value

  init?(argument: String) {
    let cut = Value.self == String.self ? argument.firstIndex(of: "=") : argument.lastIndex(of: "=")
    guard let cut, cut != argument.startIndex,
      let value = Value(argument: String(argument[cut...].dropFirst()))
    else { return nil }
    key = String(argument[..<cut])
    self.value = value
  }

  static var expectation: String { "a name, \"=\" and \(Value.expectation)" }
}

extension Array {
  /// The values of a repeated `KEY=VALUE` option. The last one for a key holds.
  func byKey<Value>() -> [String: Value] where Element == Assignment<Value> {
    Dictionary(map { ($0.key, $0.value) }) { _, last in last }
  }
}

/// A size such as `500kB`, `1MB` or `2MiB`.
struct ByteCount: ArgumentValue {
  let bytes: Int

  init?(argument: String) {
    let units: [String: Double] = [
      "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9,
      "kib": 0x1p10, "mib": 0x1p20, "gib": 0x1p30,
    ]
    let digits = argument.prefix { $0.isNumber || $0 == "." }
    let unit = argument.dropFirst(digits.count).drop { $0 == " " }.lowercased()
    guard let number = Double(digits), let factor = units[unit],
      let bytes = Int(exactly: (number * factor).rounded())
    else { return nil }
    self.bytes = bytes
  }

  static var expectation: String { "a size such as 500kB or 1MB" }
}
