/// The warnings that a workflow gave as it ran.
final class WarningRecord {
  private(set) var given: [DataWarning] = []

  func add(_ notice: Notice) {
    guard let kind = notice.warningKind else { return }
    given.append(DataWarning(kind: kind, wording: Message(text: notice.message)))
  }

  /// Those that put the figures in doubt, and so belong in the verdict.
  var cautions: [DataWarning] { given.filter(Self.isCaution) }

  /// The lines of a report's verdict, and then the other warnings.
  func all(after report: Report) -> [DataWarning] { report.warnings + given.filter { !Self.isCaution($0) } }

  private static func isCaution(_ warning: DataWarning) -> Bool {
    ["overlap", "near_copies_parted", "training_data"].contains(warning.kind)
  }
}

extension [DataWarning] {
  /// The `warnings` of a result.
  var json: JSONValue { .array(map { ["kind": JSONValue($0.kind), "message": JSONValue($0.message)] }) }
}
