import Glossa

/// Something about the data that its owner should know: a guess, a change, or a row that was left out.
public struct DataWarning: Hashable, Sendable, CustomStringConvertible {
  /// One place that a warning concerns.
  public struct Occurrence: Hashable, Sendable, CustomStringConvertible {
    /// The place.
    public var location: RowLocation

    /// What was found there, if that differs from place to place.
    public var detail: String?

    /// The place, then what was found there.
    public var description: String { location.description + (detail.map { ": \($0)" } ?? "") }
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
  public var description: String { ([message] + places(limit: 3)).joined(separator: "\n  ") }

  package init(kind: String, wording: Message, count: Int = 1, occurrences: [Occurrence] = []) {
    self.kind = kind
    self.wording = wording
    self.count = count
    self.occurrences = occurrences
  }

  /// The first `limit` places, and then how many more there are.
  package func places(limit: Int) -> [String] {
    let shown = occurrences.prefix(limit)
    let rest = max(count, occurrences.count) - shown.count
    return shown.map(\.description) + (rest > 0 && !shown.isEmpty ? ["and \(rest.grouped) more"] : [])
  }
}

/// A sort of warning that can arise many times, and is then reported once with a count.
final class Concern: Sendable {
  let kind: String
  /// What is counted, in the singular.
  let noun: String
  /// What follows the count in the message. It must suit one and many alike.
  let predicate: String

  init(_ kind: String, _ noun: String, _ predicate: String) {
    self.kind = kind
    self.noun = noun
    self.predicate = predicate
  }
}

extension Concern {
  fileprivate static let moreOfTheSame = Concern("more_of_the_same", "more warning", "like those above")
}

/// One occurrence of a concern in a row.
struct Note: Sendable {
  let concern: Concern
  let detail: String?
}

/// Gathers warnings in the order that they first arise, in bounded memory.
final class WarningLog {
  private static let occurrenceLimit = 1000
  private var entries: [(concern: Concern?, warning: DataWarning)] = []
  private var positions: [ObjectIdentifier: Int] = [:]

  var warnings: [DataWarning] {
    entries.map { concern, warning in
      guard let concern else { return warning }
      var warning = warning
      warning.message = "\(warning.count.counted(concern.noun)) \(concern.predicate)"
      return warning
    }
  }

  /// Adds a warning that stands alone, unless the same one is there already.
  func add(_ kind: String, _ message: String, at location: RowLocation? = nil) {
    let alike = entries.filter { $0.warning.kind == kind }
    guard !alike.contains(where: { $0.warning.message == message }) else { return }
    // A folder of many small files could give the same advice for each.
    guard alike.count < 6 else {
      return count(.moreOfTheSame, at: location ?? RowLocation(file: String(message.prefix { $0 != ":" })))
    }
    let occurrences = location.map { [DataWarning.Occurrence(location: $0)] } ?? []
    entries.append((nil, DataWarning(kind: kind, wording: Message(text: message), occurrences: occurrences)))
  }

  /// Moves a row's notes into the log.
  func takeNotes(of row: inout DataRow) {
    guard !row.notes.isEmpty else { return }
    for note in row.notes { count(note.concern, at: row.location, note.detail) }
    row.notes = []
  }

  /// Counts one occurrence of `concern`.
  func count(_ concern: Concern, at location: RowLocation, _ detail: @autoclosure () -> String? = nil) {
    let position = positions[ObjectIdentifier(concern)] ?? entries.count
    if position == entries.count {
      positions[ObjectIdentifier(concern)] = position
      entries.append((concern, DataWarning(kind: concern.kind, wording: "", count: 0)))
    }
    entries[position].warning.count += 1
    guard entries[position].warning.occurrences.count < Self.occurrenceLimit else { return }
    entries[position].warning.occurrences.append(.init(location: location, detail: detail()))
  }
}
