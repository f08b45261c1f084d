import Glossa

/// What one word, pair of words, face or mark of a text means for its sentiment.
enum SentimentCue: Equatable {
  /// A word, or a pair that the lexicon lists.
  struct Word: Equatable {
    /// Plainly spelled, with a space within a pair.
    let text: String
    let entry: SentimentLexicon.Entry
    /// Whether it is in capitals or drawn out, as "GREAT" and "greeeat" are.
    let isStressed: Bool
  }

  case word(Word)
  /// An emoji or emoticon with its valence. No negation reaches it.
  case face(Float)
  case clauseEnd
  case sentenceEnd(mark: Character)

  var word: Word? { if case .word(let word) = self { word } else { nil } }
}

extension SentimentLexicon {
  /// Reads a plain text from start to end.
  func cues(in text: String) -> [SentimentCue] {
    var cues: [SentimentCue] = []
    // The last cue's word, while it can still be the first of a pair.
    var previous: String?
    var text = text
    text.withUTF8 { bytes in
      bytes.forEachStretchOfProse { stretch in
        var faceEnd = 0
        WordBreaks(stretch).forEachWord { range, _ in
          guard range.lowerBound >= faceEnd else { return }
          let first = previous.take()
          if let face = emoticon(in: stretch, at: range.lowerBound) {
            faceEnd = face.end
            return cues.append(.face(face.valence))
          }
          let written = stretch.part(range)
          guard ScalarTraits(written.scalar(at: 0).value).isWordStart else {
            return cues += cue(ofMark: String(decoding: written, as: UTF8.self)).map { [$0] } ?? []
          }
          let word = String(decoding: written, as: UTF8.self).plainlySpelled
          let isInCapitals = written.count > 2 && written.allSatisfy { $0 < UInt8(ascii: "a") }
          if let first, let entry = entry(of: first, before: word) {
            cues[cues.count - 1] = .word(
              .init(text: first + " " + word, entry: entry, isStressed: isInCapitals))
          } else {
            cues.append(.word(cue(ofWord: word, isInCapitals: isInCapitals)))
            previous = word
          }
        }
      }
    }
    return cues
  }

  private func cue(ofWord word: String, isInCapitals: Bool) -> SentimentCue.Word {
    let letters = word.utf8
    let isDrawnOut = zip(letters, zip(letters.dropFirst(), letters.dropFirst(2))).contains { $1 == ($0, $0) }
    guard isDrawnOut else { return .init(text: word, entry: entry(of: word), isStressed: isInCapitals) }
    let spellings = [word.shorteningRuns(to: 2), word.shorteningRuns(to: 1)]
    let text = spellings.first { entry(of: $0).role != nil } ?? spellings[0]
    return .init(text: text, entry: entry(of: text), isStressed: true)
  }

  private func cue(ofMark mark: String) -> SentimentCue? {
    switch mark {
    case ".", "?", "!", "…": .sentenceEnd(mark: Character(mark))
    case ",", ";", ":", "(", ")", "—", "–": .clauseEnd
    default: valence(ofEmoji: mark).map(SentimentCue.face)
    }
  }
}

extension ScalarTraits {
  fileprivate var isWordStart: Bool { isLetter || isNumber }
}

extension String {
  /// This word with no letter more than `limit` times in a row.
  fileprivate func shorteningRuns(to limit: Int) -> String {
    reduce(into: "") { word, letter in
      if word.suffix(limit).count(where: { $0 == letter }) < limit { word.append(letter) }
    }
  }
}
