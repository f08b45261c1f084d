/// What a JSON request yields.
package struct JSONOutput: Sendable {
  /// What the command prints when it is asked for JSON: one object, or one for each row, each ending in a line feed.
  package var lines: [UInt8] = []
  /// The result in words for people, if it has any.
  package var summary = ""

  init() {}

  init(_ result: some WorkflowResult, _ passages: [Passage] = []) {
    lines = Array((result.json + "\n").utf8)
    summary = passages.lines(width: 100).map(\.text).joined(separator: "\n")
  }

  /// What a model is, how it was made and how well it did.
  init(describing description: ModelDescription) {
    self.init(description)
    summary = description.entries.map { "\($0.term): \($0.meaning)" }.joined(separator: "\n")
  }

  package init(describing model: LoadedModel) throws {
    self.init(describing: try ModelDescription(model.file, featureCount: nil))
  }

  /// Collects the JSON Lines that `write` sends.
  init(collecting write: (@escaping Destination.Sink) throws -> Void) throws {
    var lines: [UInt8] = []
    try write { lines += $0 }
    self.lines = lines
  }
}

/// A check, such as a required score, that a model or its texts did not pass. Every output has been written.
package struct MissedGate: Error {
  package let reasons: [String]

  /// Throws unless there is no reason to.
  package static func check(_ reasons: [String]) throws {
    if !reasons.isEmpty { throw MissedGate(reasons: reasons) }
  }
}
