import Glossa

/// Something about the data that its owner should know: a guess, a change, or a row that was left out.
public struct DataWarning: Hashable, Sendable, CustomStringConvertible {
  /// One place that a warning concerns.
  public struct Occurrence: Hashable, Sendable, CustomStringConvertible {
    /// The place.
    public var location: RowLocation

    /// What was found there, if that differs from place to place.
    public var detail: String? {
      get { detailWording?.description }
      set { detailWording = newValue.map(Message.init(text:)) }
    }

    /// The detail, before a front end has spelled its settings.
    package var detailWording: Message?

    /// The place, then what was found there.
    public var description: String { wording.description }

    var wording: Message { detailWording.map { "\(location): \($0)" } ?? "\(location)" }
  }

  /// A stable name for this sort of warning, such as `missing_label`.
  public var kind: String

  /// What happened, and what to do about it.
  public var message: String {
    get { wording.description }
    set { wording = Message(text: newValue) }
  }

  /// The message, before a front end has spelled its settings.
  package var wording: Message

  /// How many rows, spans or labels it concerns.
  public var count = 1

  /// The places that it concerns: the first thousand, if there are more.
  public var occurrences: [Occurrence] = []

  /// The message and its first three places, each on a line.
  public var description: String {
    ([wording] + places(limit: 3)).map(\.description).joined(separator: "\n  ")
  }

  package init(kind: String, wording: Message, count: Int = 1, occurrences: [Occurrence] = []) {
    self.kind = kind
    self.wording = wording
    self.count = count
    self.occurrences = occurrences
  }

  /// The first `limit` places, and then how many more there are.
  package func places(limit: Int) -> [Message] {
    let shown = occurrences.prefix(limit)
    let rest = max(count, occurrences.count) - shown.count
    let more: [Message] = rest > 0 && !shown.isEmpty ? ["and \(rest.grouped) more"] : []
    return shown.map(\.wording) + more
  }
}
