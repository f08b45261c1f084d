/// The value that each listed wording of a slot stands for, as "New York" does for "NYC".
package struct CanonicalValues: Sendable {
  /// One wording of a value.
  package struct Entry {
    /// Nil if the wording holds for any slot.
    let slot: String?
    let wording: String
    let value: String

    package init(slot: String?, wording: String, value: String) {
      self.slot = slot
      self.wording = wording
      self.value = value
    }
  }

  private let wordings: StringTable
  private let values: StringTable
  /// For each wording, the number of its value.
  private let meanings: StoredArray<UInt32>

  /// Where a slot lists one wording twice, the first entry holds.
  package init(_ entries: [Entry]) {
    var wordings = StringTable.Builder()
    var values = StringTable.Builder()
    var meanings: [UInt32] = []
    for entry in entries where wordings.insert(Self.key(entry.wording, entry.slot)) == meanings.count {
      meanings.append(values.insert(entry.value))
    }
    self.wordings = wordings.table()
    self.values = values.table()
    self.meanings = StoredArray(meanings)
  }

  package var count: Int { wordings.count }

  /// The value that a span stands for, whatever its letter case; its own text if none is listed.
  package func value(of span: TaggedText.Span) -> String {
    let id = wordings.id(of: Self.key(span.text, span.label)) ?? wordings.id(of: Self.key(span.text, nil))
    return id.map { values[Int(meanings[Int($0)])] } ?? span.text
  }

  private static func key(_ wording: String, _ slot: String?) -> String {
    (slot ?? "") + "\t" + String(decoding: TermList.key(of: wording, ignoringCase: true), as: UTF8.self)
  }
}

extension CanonicalValues: StoredComponent {
  private static let kind = "slot_values"

  package init(component: ModelComponent) throws {
    try component.expect(kind: Self.kind)
    let values: StringTable = try component.child("values")
    self.values = values
    wordings = try component.child("wordings")
    meanings = try component.section("meanings", count: wordings.count)
    try component.require(meanings.allSatisfy { $0 < values.count }, "a wording's value is missing")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, sections: ["meanings": meanings.bytes],
      children: ["wordings": wordings.component, "values": values.component])
  }
}
