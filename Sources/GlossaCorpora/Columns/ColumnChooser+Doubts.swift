import Glossa

/// Warning of columns that may mean more than was read from them.
extension ColumnChooser {
  func warnOfJoinedSentences() {
    for profile in profiles where profile.shape == .lists && mapping.texts.contains(profile.column) {
      let isSeveral = profile.values.contains { ($0?.list?.count ?? 0) > 1 }
      guard isSeveral, profile.holdsSentenceLists else { continue }
      context.log.add(
        "joined_sentences",
        "\(file): joined each list of sentences in \(profile.column.title) into one text; if each sentence is an example, give it a row of its own"
      )
    }
  }

  func warnOfUnreadObjects() {
    guard !mapping.hasLabels, !mapping.hasTags, context.purpose != .prediction else { return }
    let unread = unused.filter { profile in
      profile.shape == .objects
        && profile.values.contains { $0?.list?.first.map { $0.members != nil || $0.array != nil } == true }
    }
    guard !unread.isEmpty else { return }
    let holdsObjects = unread.contains { $0.values.contains { $0?.list?.first?.members != nil } }
    let spans = unread.first { OffsetSpan.areListed(in: $0.values.compactMap { $0 }, isExpected: true) }
    let remedy: Message =
      if let spans {
        "to read spans, pass \(setting: "tagColumn", spans.name)"
      } else {
        "if they are spans, give each a \"start\", an \"end\" and a \"label\"; if they are labels, list their names alone"
      }
    context.log.add(
      "unread_objects",
      "\(file): the lists of \(holdsObjects ? "objects" : "lists") in \(unread.map(\.column.title).listed()) were not read; \(remedy)"
    )
  }

  /// Names `columns`, whose values all stand inside the text, as possibly holding entities.
  func warnOfEntities(in columns: [ColumnProfile]) {
    guard !columns.isEmpty, context.purpose != .prediction else { return }
    context.log.add(
      "possible_entities",
      "\(file): the values of \(columns.map(\.column.title).listed()) all stand inside the text and may be entities, but were not read; to train a tagger, mark them in the text as [words](label)"
    )
  }

  /// Whether each value of `profile` is a part of its row's text in `column`.
  func isQuoted(_ profile: ColumnProfile, from column: Column) -> Bool {
    guard profile.shape == .scalars, !profile.isNumeric,
      let texts = profiles.first(where: { $0.column == column })?.values
    else { return false }
    return zip(profile.values, texts).allSatisfy { value, whole in
      guard let part = value?.scalarText?.trimmed else { return true }
      // An entity is short, and the bound keeps the search quick.
      guard part.utf8.count <= 200, let text = whole?.string else { return false }
      return part.utf8.count < text.utf8.count && text.contains(part)
    }
  }
}
