import Glossa

/// What one word, pair of words, face or mark of a text means for its sentiment.
enum SentimentCue: Equatable {
  /// A word or pair, which is stressed if it is in capitals or drawn out, as "GREAT" and "greeeat" are.
  case word(SentimentLexicon.Role?, isStressed: Bool)
  /// An emoji or emoticon with its valence. No negation reaches it.
  case face(Float)
  case clauseEnd
  case sentenceEnd(isExclaimed: Bool)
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
          let word = String(decoding: written, as: UTF8.self).lowercased().withStraightApostrophes
          let isInCapitals = written.count > 2 && written.allSatisfy { $0 < UInt8(ascii: "a") }
          if let role = first.flatMap({ role(of: $0, before: word) }) {
            cues[cues.count - 1] = .word(role, isStressed: isInCapitals)
          } else {
            cues.append(cue(ofWord: word, isInCapitals: isInCapitals))
            previous = word
          }
        }
      }
    }
    return cues
  }

  private func cue(ofWord word: String, isInCapitals: Bool) -> SentimentCue {
    let letters = word.utf8
    let isDrawnOut = zip(letters, zip(letters.dropFirst(), letters.dropFirst(2))).contains { $1 == ($0, $0) }
    guard isDrawnOut else { return .word(role(of: word), isStressed: isInCapitals) }
    return .word(
      role(of: word.shorteningRuns(to: 2)) ?? role(of: word.shorteningRuns(to: 1)), isStressed: true)
  }

  private func cue(ofMark mark: String) -> SentimentCue? {
    switch mark {
    case ".", "?", "!", "…": .sentenceEnd(isExclaimed: mark == "!")
    case ",", ";", ":", "(", ")", "—", "–": .clauseEnd
    default: if case .valence(let valence) = role(of: mark) { .face(valence) } else { nil }
    }
  }

}

extension ScalarTraits {
  fileprivate var isWordStart: Bool { isLetter || isNumber }
}

extension String {
  var withStraightApostrophes: String {
    utf8.contains(0xE2) ? String(UnicodeScalarView(unicodeScalars.map { $0 == "’" ? "'" : $0 })) : self
  }

  /// This word with no letter more than `limit` times in a row.
  fileprivate func shorteningRuns(to limit: Int) -> String {
    reduce(into: "") { word, letter in
      if word.suffix(limit).count(where: { $0 == letter }) < limit { word.append(letter) }
    }
  }
}
