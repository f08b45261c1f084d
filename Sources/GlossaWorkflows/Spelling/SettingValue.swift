/// A type that people can spell, on a command line or in a JSON request. An enum of strings needs only to be
/// `CaseIterable`.
package protocol SettingValue {
  init?(spelled text: String)
  /// What a value looks like, to finish "this setting takes …".
  static var expectation: String { get }
  static var choices: [String] { get }
  static var repeats: Bool { get }
  /// Takes in the value of a setting that is given again.
  mutating func merge(_ later: Self)
}

extension SettingValue {
  package static var expectation: String { choices.listed(conjunction: "or", limit: 40) }
  package static var choices: [String] { [] }
  package static var repeats: Bool { false }
  package mutating func merge(_ later: Self) { self = later }

  /// Reads the value of the setting that messages call `label`, or says what it takes.
  package init(spelled text: String, for label: String, limits: ClosedRange<Double>?) throws {
    guard let value = Self(spelled: text) else {
      throw GlossaError(
        "\(label) takes \(Self.expectation), not \(text.quoted())",
        remedy: Self.choices.nearest(to: text).map { "Did you mean \($0)?" }, kind: .option)
    }
    if let limits, let number = Double(text), !limits.contains(number) {
      let (low, high) = (limits.lowerBound.spelling, limits.upperBound.spelling)
      let range = limits.upperBound.isFinite ? "from \(low) to \(high)" : "of \(low) or more"
      throw GlossaError("\(label) takes \(Self.expectation) \(range), not \(text)", kind: .option)
    }
    self = value
  }
}

extension SettingValue where Self: CaseIterable & RawRepresentable<String> {
  package init?(spelled text: String) { self.init(rawValue: text) }
  package static var choices: [String] { allCases.map(\.rawValue) }
}

extension String: SettingValue {
  package init?(spelled text: String) { self = text }
  package static var expectation: String { "text" }
}

extension Int: SettingValue {
  package init?(spelled text: String) { self.init(text) }
  package static var expectation: String { "a whole number" }
}

extension UInt64: SettingValue {
  package init?(spelled text: String) { self.init(text) }
  package static var expectation: String { "a whole number of 0 or more" }
}

extension Double: SettingValue {
  package init?(spelled text: String) {
    guard let number = Double(text), number.isFinite else { return nil }
    self = number
  }

  package static var expectation: String { "a number" }

  /// "3" rather than "3.0".
  fileprivate var spelling: String { Int(exactly: self)?.grouped ?? description }
}

extension Optional: SettingValue where Wrapped: SettingValue {
  package init?(spelled text: String) {
    guard let value = Wrapped(spelled: text) else { return nil }
    self = .some(value)
  }

  package static var expectation: String { Wrapped.expectation }
  package static var choices: [String] { Wrapped.choices }
}

extension Array: SettingValue where Element: SettingValue {
  package init?(spelled text: String) {
    guard let element = Element(spelled: text) else { return nil }
    self = [element]
  }

  package static var expectation: String { Element.expectation }
  package static var choices: [String] { Element.choices }
  package static var repeats: Bool { true }
  package mutating func merge(_ later: Self) { self += later }
}
