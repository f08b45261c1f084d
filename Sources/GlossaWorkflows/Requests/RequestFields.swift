/// The members of a JSON request, read one by one as settings. One that is absent or null was not given.
///
/// Reading never throws: the first fault is kept for ``check()``, so that by then every key that the workflow takes
/// has been asked for, and a misspelled one can be told from a missing one.
final class RequestFields {
  /// What the readers know before the request says anything, such as the formats that importers add.
  let defaults: ReadingOptions
  /// The keys that were asked for, each with the range of its number if it has one.
  private(set) var known: [String: ClosedRange<Double>?] = [:]

  private let json: JSONValue
  private var fault: (any Error)?

  init(_ json: JSONValue, defaults: ReadingOptions = ReadingOptions()) {
    self.json = json
    self.defaults = defaults
  }

  /// A value as a command line spells it, or as JSON would. A list repeats the setting where it can repeat, and
  /// otherwise stands for its items with commas between. An object is a list of `KEY=VALUE`.
  subscript<Value: SettingValue>(key: String, limits: ClosedRange<Double>? = nil) -> Value? {
    guard let member = take(key, limits: limits) else { return nil }
    return attempt {
      let items =
        try member.members?.map { try $0.key + "=" + spelling(of: $0.value, for: key) }
        ?? (member.array ?? [member]).map { try spelling(of: $0, for: key) }
      var whole: Value?
      for text in Value.repeats ? items : [items.joined(separator: ",")] {
        let value = try Value(spelled: text, for: "`\(key)`", limits: limits)
        if whole == nil { whole = value } else { whole?.merge(value) }
      }
      return whole
    }
  }

  /// The values of a setting that may repeat.
  func list(_ key: String) -> [String] { self[key] ?? [] }

  /// A path or a name that must be given.
  func required(_ key: String) -> String { require(key, self[key]) ?? "" }

  func require<Value>(_ key: String, _ value: Value?) -> Value? {
    if value == nil { refuse("`\(key)` is missing") }
    return value
  }

  /// The path of a file to write. A library has no standard output.
  func output(_ key: String) -> String? {
    let path: String? = self[key]
    if path == "-" { refuse("`\(key)` takes a file's path, not \"-\"") }
    return path
  }

  func boolean(_ key: String) -> Bool? {
    guard let member = take(key) else { return nil }
    if member.boolean == nil { refuse("`\(key)` takes true or false") }
    return member.boolean
  }

  func flag(_ key: String) -> Bool { boolean(key) ?? false }

  /// Names that may hold commas if they are in a list, and that commas part if they are one string.
  func names(_ key: String) -> [String] {
    let names = list(key)
    return json[key]?.array == nil ? names.flatMap { $0.split(separator: ",").map(String.init) } : names
  }

  /// An object, whose keys may be any text, or a list of `KEY=VALUE`.
  func pairs<Value: SettingValue>(_ key: String) -> [String: Value] {
    guard let members = take(key)?.members else { return (self[key] as [Assignment<Value>]?)?.byKey() ?? [:] }
    var pairs: [String: Value] = [:]
    for member in members {
      pairs[member.key] = attempt {
        try Value(spelled: spelling(of: member.value, for: key), for: "`\(key)`", limits: nil)
      }
    }
    return pairs
  }

  func isObject(_ key: String) -> Bool { json[key]?.members != nil }

  /// Users' texts, which are taken as they are.
  func texts(_ key: String) -> [String]? {
    guard let member = take(key) else { return nil }
    let items = member.array ?? [member]
    if let index = items.firstIndex(where: { $0.string == nil }) {
      refuse("`\(key)[\(index)]` is not a text")
    }
    return items.compactMap(\.string)
  }

  /// What `body` makes, or nil if it throws, which ``check()`` then does.
  func attempt<Value>(_ body: () throws -> Value?) -> Value? {
    do { return try body() } catch {
      fault = fault ?? error
      return nil
    }
  }

  func refuse(_ problem: String, remedy: String? = nil) {
    fault = fault ?? GlossaError(problem, remedy: remedy, kind: .option)
  }

  /// Throws if the request has a key that nothing asked for, or a value that could not be read.
  func check() throws {
    var seen: Set<String> = []
    for key in (json.members ?? []).map(\.key) {
      guard known[key] != nil else {
        let keys = known.keys.sorted()
        throw GlossaError(
          "there is no setting \(key.quoted()) here",
          remedy: keys.nearest(to: key).map { "Did you mean `\($0)`?" }
            ?? "The settings are \(keys.listed(limit: 100)).", kind: .option)
      }
      if !seen.insert(key).inserted { refuse("`\(key)` is given twice", remedy: "Give it once.") }
    }
    if let fault { throw fault }
  }

  private func take(_ key: String, limits: ClosedRange<Double>? = nil) -> JSONValue? {
    known[key] = .some(limits)
    guard let member = json[key], member != .null else { return nil }
    return member
  }

  private func spelling(of value: JSONValue, for key: String) throws -> String {
    switch value {
    case .number(let digits): return digits
    // The system would end a path at a null character, and so open another file.
    case .string(let text) where !text.utf8.contains(0): return text
    default: throw GlossaError("`\(key)` does not take \(value.text().quoted())", kind: .option)
    }
  }
}
