import GlossaWorkflows

/// What the parser knows of one argument, option or flag.
class Parameter {
  /// Such as ["-o", "--output"]; none for an argument.
  let names: [String]
  /// The value's name in help; none for a flag.
  let valueName: String?
  let help: String
  let isRequired: Bool
  /// The range of a number.
  let limits: ClosedRange<Double>?
  fileprivate(set) var wasGiven = false

  var repeats: Bool { false }
  /// Every value there is, where they are few.
  var choices: [String] { [] }

  /// The name that messages use.
  var label: String { names.last ?? valueName ?? "" }

  fileprivate init(
    names: String, valueName: String?, help: String, isRequired: Bool, limits: ClosedRange<Double>?
  ) {
    self.names = names.split { $0 == "," || $0 == " " }.map(String.init)
    self.valueName = valueName
    self.help = help
    self.isRequired = isRequired
    self.limits = limits
  }

  func accept(_ text: String) throws { wasGiven = true }
}

/// A parameter that is parsed into a value.
class ValueParameter<Value: SettingValue>: Parameter {
  fileprivate var value: Value

  override var repeats: Bool { Value.repeats }
  override var choices: [String] { Value.choices }

  fileprivate init(
    _ value: Value, names: String, valueName: String, help: String, isRequired: Bool,
    limits: ClosedRange<Double>?
  ) {
    self.value = value
    super.init(names: names, valueName: valueName, help: help, isRequired: isRequired, limits: limits)
  }

  override func accept(_ text: String) throws {
    guard !wasGiven || repeats else { throw usageError("\(label) is given twice", remedy: "Give it once.") }
    let parsed = try Value(spelled: text, for: label, limits: limits)
    if wasGiven { value.merge(parsed) } else { value = parsed }
    try super.accept(text)
  }
}

/// A value given by its position. An array takes all that the other arguments leave.
@propertyWrapper
final class Argument<Value: SettingValue>: ValueParameter<Value> {
  var wrappedValue: Value { value }

  init(wrappedValue: Value, _ valueName: String, help: String, required: Bool = true) {
    super.init(wrappedValue, names: "", valueName: valueName, help: help, isRequired: required, limits: nil)
  }
}

/// A value given by name, as `--top 3` or `--top=3`. An array's option may repeat.
@propertyWrapper
final class Option<Value: SettingValue>: ValueParameter<Value> {
  var wrappedValue: Value { value }

  init(
    wrappedValue: Value, _ names: String, _ valueName: String, help: String, required: Bool = false,
    limits: ClosedRange<Double>? = nil
  ) {
    super.init(
      wrappedValue, names: names, valueName: valueName, help: help, isRequired: required, limits: limits)
  }
}

/// A switch that is off unless it is named.
@propertyWrapper
final class Flag: Parameter {
  var wrappedValue: Bool { wasGiven }

  init(_ names: String, help: String) {
    super.init(names: names, valueName: nil, help: help, isRequired: false, limits: nil)
  }
}

/// A struct of options that several commands share, listed in help under a title.
@propertyWrapper
struct OptionGroup<Options>: TitledOptions {
  let wrappedValue: Options
  let title: String

  var options: Any { wrappedValue }

  init(wrappedValue: Options, _ title: String) {
    self.wrappedValue = wrappedValue
    self.title = title
  }
}

protocol TitledOptions {
  var title: String { get }
  var options: Any { get }
}
