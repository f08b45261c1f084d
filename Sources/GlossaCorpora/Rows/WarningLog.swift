import Glossa

/// A sort of warning that can arise many times, and is then reported once with a count.
final class Concern: Sendable {
  let kind: String
  /// What is counted, in the singular.
  let noun: String
  /// What follows the count in the message. It must suit one and many alike.
  let predicate: Message

  init(_ kind: String, _ noun: String, _ predicate: Message) {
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
      warning.wording = "\(warning.count.counted(concern.noun)) \(concern.predicate)"
      return warning
    }
  }

  /// Adds a warning that stands alone, unless the same one is there already.
  func add(_ kind: String, _ message: Message, at location: RowLocation? = nil) {
    let alike = entries.filter { $0.warning.kind == kind }
    guard !alike.contains(where: { $0.warning.wording == message }) else { return }
    // A folder of many small files could give the same advice for each.
    guard alike.count < 6 else {
      return count(
        .moreOfTheSame, at: location ?? RowLocation(file: String(message.description.prefix { $0 != ":" })))
    }
    let occurrences = location.map { [DataWarning.Occurrence(location: $0)] } ?? []
    entries.append((nil, DataWarning(kind: kind, wording: message, occurrences: occurrences)))
  }

  /// Adds a warning that is complete with its count and its places.
  func add(_ warning: DataWarning) { entries.append((nil, warning)) }

  /// Moves a row's notes into the log.
  func takeNotes(of row: inout DataRow) {
    guard !row.notes.isEmpty else { return }
    for note in row.notes { count(note.concern, at: row.location, note.detail) }
    row.notes = []
  }

  /// Counts one occurrence of `concern`.
  func count(_ concern: Concern, at location: RowLocation, _ detail: @autoclosure () -> String? = nil) {
    count(concern, at: location, wording: detail().map(Message.init(text:)))
  }

  /// Counts one occurrence of `concern`, whose detail names a setting.
  func count(_ concern: Concern, at location: RowLocation, wording: @autoclosure () -> Message?) {
    let position = positions[ObjectIdentifier(concern)] ?? entries.count
    if position == entries.count {
      positions[ObjectIdentifier(concern)] = position
      entries.append((concern, DataWarning(kind: concern.kind, wording: "", count: 0)))
    }
    entries[position].warning.count += 1
    guard entries[position].warning.occurrences.count < Self.occurrenceLimit else { return }
    entries[position].warning.occurrences.append(.init(location: location, detailWording: wording()))
  }
}

extension [Message] {
  func joined(separator: Message) -> Message { dropFirst().reduce(first ?? "") { $0 + separator + $1 } }
}
