import Glossa

extension Corpus<TaggedSentence> {
  /// This corpus with each sentence that is too long for a tagger's lattice cut into many short ones.
  package func cuttingLongSentences() -> Corpus {
    guard contains(where: \.isTooLong) else { return self }
    var result = subset([])
    for (sentence, location) in zip(self, locations) {
      for piece in sentence.isTooLong ? sentence.pieces : [sentence] { result.append(piece, at: location) }
    }
    return result
  }
}

extension TaggedSentence {
  private static let pieceLength = 1000

  /// One whose parts do not match is left whole, for the trainer to report.
  fileprivate var isTooLong: Bool {
    tokens.count > TextCuts.longestSentence
      && [tags.isEmpty ? nil : tags.count, lemmas?.count, tokenRanges?.count].allSatisfy {
        $0 ?? tokens.count == tokens.count
      }
  }

  /// Runs of the tokens, each of which ends outside any span if it can.
  fileprivate var pieces: [TaggedSentence] {
    var pieces: [TaggedSentence] = []
    var start = 0
    while start < tokens.count {
      var end = Swift.min(tokens.count, start + Self.pieceLength)
      if end < tags.count, let outside = tags[start + Self.pieceLength / 2..<end].lastIndex(of: "O") {
        end = outside + 1
      }
      pieces.append(piece(start..<end))
      start = end
    }
    return pieces
  }

  private func piece(_ run: Range<Int>) -> TaggedSentence {
    var piece = TaggedSentence(
      tokens: Array(tokens[run]), tags: tags.isEmpty ? [] : Array(tags[run]),
      lemmas: lemmas.map { Array($0[run]) }, id: id)
    piece.group = group
    guard let text, let ranges = tokenRanges?[run], let start = ranges.map(\.lowerBound).min(),
      let end = ranges.map(\.upperBound).max(), start >= 0, end <= text.utf8.count
    else { return piece }
    piece.text = text.withBytes { $0.string(start..<end) }
    piece.tokenRanges = ranges.map { $0.lowerBound - start..<$0.upperBound - start }
    return piece
  }
}
