/// The bytes of some answers. With an outlet, even one huge answer takes little memory.
package final class AnswerBuffer {
  /// What has been written and not yet sent.
  package var bytes: [UInt8] = []

  private let outlet: Destination.Sink?
  private var failure: (any Error)?
  /// Whether the JSON object or array that is open is still empty.
  private var isAtStart = true

  package init(outlet: Destination.Sink? = nil) { self.outlet = outlet }

  /// Sends the bytes to the outlet, if there is one and they are many.
  package func drainIfFull() {
    if bytes.count >= 1 << 16 { drain() }
  }

  /// Sends the bytes to the outlet, and throws what it has thrown since the start.
  package func flush() throws {
    drain()
    if let failure { throw failure }
  }

  private func drain() {
    guard let outlet, !bytes.isEmpty else { return }
    defer { bytes.removeAll(keepingCapacity: true) }
    guard failure == nil else { return }
    do { try outlet(bytes) } catch { failure = error }
  }
}

// JSON, written as it is made, since a tree of values takes many times the memory of its text.
extension AnswerBuffer {
  /// Writes an object of the members that `members` adds: a whole line's, or else the value of `key`.
  func addObject(_ key: String? = nil, members: () -> Void) {
    if let key { start(key) }
    bytes.append(UInt8(ascii: "{"))
    isAtStart = true
    members()
    isAtStart = false
    bytes.append(UInt8(ascii: "}"))
  }

  func add(_ key: String, _ value: JSONValue) {
    start(key)
    value.write(to: &bytes)
  }

  /// Adds an array with a value for each of `items`, or null if there is no sequence at all.
  func add<Item>(_ key: String, each items: (some Sequence<Item>)?, _ value: (Item) -> JSONValue) {
    guard let items else { return add(key, .null) }
    addArray(key) { for item in items { addElement(value(item)) } }
  }

  /// Adds an array of the elements that `elements` adds.
  func addArray(_ key: String, elements: () -> Void) {
    start(key)
    bytes.append(UInt8(ascii: "["))
    isAtStart = true
    elements()
    isAtStart = false
    bytes.append(UInt8(ascii: "]"))
  }

  func addElement(_ value: JSONValue) {
    separate()
    value.write(to: &bytes)
    drainIfFull()
  }

  private func separate() {
    if !isAtStart { bytes.append(UInt8(ascii: ",")) }
    isAtStart = false
  }

  private func start(_ key: String) {
    separate()
    JSONValue.string(key).write(to: &bytes)
    bytes.append(UInt8(ascii: ":"))
  }
}

extension JSONValue {
  /// An object with a piece of a text, its offsets in code points, and then `more`.
  init(piece text: String, at range: Range<Int>, _ more: KeyValuePairs<String, JSONValue> = [:]) {
    var members: [Member] = []
    members.reserveCapacity(3 + more.count)
    members.append(Member("text", .string(text)))
    members.append(Member("start", JSONValue(range.lowerBound)))
    members.append(Member("end", JSONValue(range.upperBound)))
    for (key, value) in more { members.append(Member(key, value)) }
    self = .object(members)
  }

  /// A probability or a score, with no more digits than a model computes.
  package init(score: Double?) { self = score.map { JSONValue(Float($0)) } ?? .null }
}
