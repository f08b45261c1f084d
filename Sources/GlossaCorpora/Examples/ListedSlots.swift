import Glossa

/// Marks the slots that an export only lists, since its own tool finds them by their words.
struct ListedSlots {
  private let terms: TermList

  /// Fails if no value is of that kind.
  init?(_ values: [SlotValue]) {
    let listed = values.filter(\.isUnmarked)
    let slots = listed.compactMap(\.slot).distinct
    let numbers = Dictionary(uniqueKeysWithValues: zip(slots, slots.indices))
    var terms: [[UInt8]: Int] = [:]
    for value in listed.reversed() {
      for wording in value.wordings {
        terms[TermList.key(of: wording, ignoringCase: true)] = value.slot.flatMap { numbers[$0] }
      }
    }
    terms[[]] = nil
    guard !terms.isEmpty else { return nil }
    self.terms = TermList(terms: terms, labels: slots, ignoresCase: true)
  }

  /// Tags the listed words of a row, where no span stands already. Its tags were made from spans, and so are IOB2.
  func mark(_ row: inout DataRow) {
    guard let tokens = row.tokens, let tags = row.tags else { return }
    let scheme = TagScheme(.iob2)
    let found = terms.matches(in: tokens).filter { tags[$0.tokens].allSatisfy { $0 == scheme.outsideTag } }
    let spans =
      scheme.spans(in: tags) + found.map { TagSpan(label: terms.labels[$0.label], tokens: $0.tokens) }
    row.tags = scheme.tags(
      for: spans.sorted { $0.tokens.lowerBound < $1.tokens.lowerBound }, tokenCount: tokens.count)
  }
}
