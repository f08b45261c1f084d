import GlossaWorkflows

// The members of a request's body. One that is absent or null is nil, and one of the wrong type is refused.
extension JSONValue {
  func value<Value>(_ key: String, _ expectation: String, _ read: (JSONValue) -> Value?) throws -> Value? {
    guard let member = self[key], member != .null else { return nil }
    guard let value = read(member) else { throw HTTPError(.badRequest, "\"\(key)\" must be \(expectation).") }
    return value
  }

  func string(_ key: String) throws -> String? { try value(key, "a string", \.string) }

  func flag(_ key: String) throws -> Bool { try value(key, "true or false", \.boolean) ?? false }

  func count(_ key: String) throws -> Int? {
    try value(key, "a whole number of 1 or more") { $0.integer.flatMap { $0 >= 1 ? $0 : nil } }
  }

  func strings(_ key: String) throws -> [String]? {
    try value(key, "a list of strings", \.array)?.enumerated().map { index, element in
      guard let text = element.string else {
        throw HTTPError(.badRequest, "\(key)[\(index)] must be a string.")
      }
      return text
    }
  }
}
