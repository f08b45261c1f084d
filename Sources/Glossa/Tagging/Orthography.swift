/// How a tagger's training data was written, so that new text can be read as if it were written so too.
///
/// A tagger that never met a capital or a full stop takes each for a sign of some rare name. So it is shown
/// words in the case that it knows, and is not shown marks that it has no use for.
package struct Orthography: Codable, Sendable, Equatable {
  /// When a sentence is read in another letter case.
  enum CaseRule: String, Codable {
    case asWritten = "as_written"
    case lower
    case upper
    /// A sentence that is all in capitals is read in lower case.
    case lowerIfAllCapitals = "lower_if_all_capitals"
  }

  let caseRule: CaseRule
  /// The marks that the training data has as tokens, or nil if a mark needs a tag like any word.
  let marks: String?
  /// Whether its sentences ever end in a mark.
  let hasFinalMarks: Bool

  /// - Parameter hidesMarks: Whether there is an outside tag for the marks that the tagger is not shown.
  package init(learningFrom sentences: some RandomAccessCollection<[String]>, hidesMarks: Bool) {
    var markCounts: [Unicode.Scalar: Int] = [:]
    var finalMarkCount = 0
    var caseCounts: [LetterCase: Int] = [:]
    for tokens in sentences {
      caseCounts[LetterCase(of: tokens), default: 0] += 1
      for token in tokens where Self.isMark(token) {
        for scalar in token.unicodeScalars { markCounts[scalar, default: 0] += 1 }
      }
      if tokens.last.map(Self.isMark) == true { finalMarkCount += 1 }
    }
    // What fewer than one sentence in a hundred shows, a tagger has not learned.
    func isShown(_ count: Int) -> Bool { 100 * count >= sentences.count }
    let lower = caseCounts[.lower, default: 0]
    let upper = caseCounts[.upper, default: 0]
    let mixed = caseCounts[.mixed, default: 0]
    caseRule =
      if lower > 0, upper + mixed == 0 {
        .lower
      } else if upper > 0, lower + mixed == 0 {
        .upper
      } else {
        isShown(upper) ? .asWritten : .lowerIfAllCapitals
      }
    let known = markCounts.filter { 5000 * $0.value >= sentences.count }.keys.sorted()
    marks = hidesMarks ? String(String.UnicodeScalarView(known)) : nil
    hasFinalMarks = isShown(finalMarkCount)
  }

  /// A sentence as the tagger is shown it.
  func reading(of tokens: [String]) -> SentenceReading {
    var reading = SentenceReading(tokens)
    if let marks, tokens.contains(where: Self.isMark) {
      let lastWord: Int = tokens.lastIndex { !Self.isMark($0) } ?? -1
      reading.hide { position in
        guard Self.isMark(tokens[position]) else { return false }
        if position > lastWord, !hasFinalMarks { return true }
        return !tokens[position].unicodeScalars.contains(where: marks.unicodeScalars.contains)
      }
    }
    guard caseRule != .asWritten else { return reading }
    switch (caseRule, LetterCase(of: tokens)) {
    case (.lower, .mixed), (.lower, .upper): reading.tokens = reading.tokens.map { $0.lowercased() }
    case (.upper, .mixed), (.upper, .lower): reading.tokens = reading.tokens.map { $0.uppercased() }
    // A word or two in capitals may be an abbreviation.
    case (.lowerIfAllCapitals, .upper) where tokens.count(where: { !Self.isMark($0) }) > 2:
      reading.tokens = reading.tokens.map { $0.lowercased() }
    default: break
    }
    return reading
  }

  /// Whether a token is all punctuation, emoji or blank.
  package static func isMark(_ token: String) -> Bool {
    guard let first = token.utf8.first, (first | 0x20) &- UInt8(ascii: "a") >= 26 else { return false }
    return token.unicodeScalars.allSatisfy { scalar in
      let traits = ScalarTraits(scalar)
      return traits.isPunctuation || traits.isPictographic || traits.isBlank || traits.isMark
    }
  }
}

extension Orthography: StoredComponent {
  package init(component: ModelComponent) throws { self = try component.settings(ofKind: "orthography") }

  package var component: ModelComponent { ModelComponent(kind: "orthography", settings: self) }
}

/// Which letter case a sentence is in.
package enum LetterCase {
  case caseless, lower, upper, mixed

  package init(of tokens: [String]) {
    var hasLower = false
    var hasUpper = false
    for token in tokens where !(hasLower && hasUpper) {
      for scalar in token.unicodeScalars {
        let traits = ScalarTraits(scalar)
        hasUpper = hasUpper || traits.isUppercase
        hasLower = hasLower || traits.category == .lowercaseLetter
      }
    }
    self = hasUpper ? (hasLower ? .mixed : .upper) : hasLower ? .lower : .caseless
  }
}
