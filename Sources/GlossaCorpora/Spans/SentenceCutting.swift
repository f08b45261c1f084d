import Glossa

extension DataRow {
  /// The tokens that end a sentence.
  static let finalMarks: Set = [".", "!", "?", "。", "！", "？", "؟", "।"]
  private static let closingMarks: Set = [")", "”", "’", "»", "」", "''"]

  /// The sentences of a file that has a token a line and parts no sentences, given as this one row.
  ///
  /// A sentence ends at a full stop or the like that is inside no span. Two sentences may be meant as one
  /// text, so it takes three to cut it.
  func cutIntoSentences(noting log: WarningLog) -> [DataRow] {
    guard let tokens, let tags, tags.count == tokens.count, !isDamaged else { return [self] }
    let scheme = TagScheme(detectingIn: [tags])
    let continuing = Set(scheme.spans(in: tags).flatMap { $0.tokens.dropFirst() })
    var starts = [0]
    var hasEnded = false
    for (index, token) in tokens.enumerated() {
      let isFinal = Self.finalMarks.contains(token) || hasEnded && Self.closingMarks.contains(token)
      if hasEnded, !isFinal, !continuing.contains(index) { starts.append(index) }
      hasEnded = isFinal
    }
    guard starts.count >= 3 else { return [self] }
    log.add(
      "guessed_sentences",
      "\(location.file): nothing parts its sentences, so each was taken to end at a full stop, ! or ?; an empty line after each would settle it"
    )
    return zip(starts, starts.dropFirst() + [tokens.count]).map { start, end in
      var place = location
      place.line = location.line.map { $0 + start }
      var sentence = DataRow(text: "", location: place)
      sentence.setSentence(tokens: Array(tokens[start..<end]), tags: Array(tags[start..<end]))
      sentence.lemmas = lemmas?.count == tokens.count ? lemmas.map { Array($0[start..<end]) } : nil
      sentence.notes = start == 0 ? notes : []
      return sentence
    }
  }
}
