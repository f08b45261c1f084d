/// A text as the terms that the sentiment classifier learns from and is given.
///
/// A bag of words cannot tell "not good" from "good, not", so each word is marked with what governs it, and more
/// terms describe the sentence's build. "Fun, but I can't recommend it" reads:
///
///     ere_fun but i can't not_recommend not_it             its words
///     is_ere_pos is_but_not_pos                            the signs of those that the lexicon lists
///     so_pos_sep so_sep_but so_but_cannot so_cannot_pos    its outline, two steps at a time
///     sum_neg1 sum_neg2                                    the lexicon's tally
///
/// All but the words are the same in every language. The models must be trained again if any of this changes.
struct SentimentReading {
  /// What governs a word.
  private struct Scope {
    /// Granted, and then outweighed: "fun" in "fun, but" and in "although fun".
    var isConceded = false
    var followsContrast = false
    /// Wished for or expected, and so perhaps not the case.
    var isSupposed = false
    var negatedWordsLeft = 0

    var prefix: String {
      switch (isConceded, isSupposed, negatedWordsLeft > 0) {
      case (true, _, false): "ere_"
      case (true, _, true): "ere_not_"
      case (false, true, false): "if_"
      case (false, true, true): "if_not_"
      case (false, false, false): ""
      case (false, false, true): "not_"
      }
    }
  }

  /// The terms, with spaces between them.
  private(set) var terms = ""
  /// Whether a negation, a contrast or a wish governs any word with a feeling of its own.
  private(set) var hasTwist = false

  private var signs = ""
  private var outline = ""

  private static let negationReach = 6

  init(_ cues: [SentimentCue], tally: Double) {
    terms.reserveCapacity(16 * cues.count)
    var rest = cues[...]
    while !rest.isEmpty {
      let end = rest.firstIndex { if case .sentenceEnd = $0 { true } else { false } } ?? rest.endIndex - 1
      read(sentence: rest[...end])
      rest = rest[(end + 1)...]
    }
    terms += signs + outline
    for (step, bound) in [0.05, 0.3, 0.55, 0.8].enumerated() where abs(tally) >= bound {
      terms += "sum_\(tally > 0 ? "pos" : "neg")\(step + 1) "
    }
    if abs(tally) < 0.05 { terms += "sum_none" }
  }

  private mutating func read(sentence: ArraySlice<SentimentCue>) {
    let contrast = sentence.lastIndex { $0.word?.entry.role == .contrast } ?? sentence.startIndex
    var scope = Scope()
    var isInConcession = false
    var steps: [String] = []
    for (index, cue) in zip(sentence.indices, sentence) {
      switch cue {
      case .face(let valence): signs += valence > 0 ? "is_smile " : "is_frown "
      case .sentenceEnd(let mark): signs += mark == "!" ? "is_exclaimed " : mark == "?" ? "is_asked " : ""
      case .clauseEnd:
        scope = Scope(followsContrast: scope.followsContrast)
        isInConcession = false
        if let last = steps.last, last != "sep" { steps.append("sep") }
      case .word(let word):
        let hinge = word.entry.hinge
        if word.entry.role == .contrast {
          scope = Scope(followsContrast: true)
          isInConcession = false
        } else if hinge == .and {
          scope.negatedWordsLeft = 0
        }
        scope.isConceded = index < contrast || isInConcession
        add(word, in: scope)
        if let step = word.step { steps.append(step) }
        scope.negatedWordsLeft = word.entry.role == .negator ? Self.negationReach : scope.negatedWordsLeft - 1
        scope.isSupposed = scope.isSupposed || hinge == .wish || hinge == .expect || hinge == .if
        isInConcession = isInConcession || hinge == .although
      }
    }
    for (first, second) in zip(steps, steps.dropFirst()) { outline += "so_" + first + "_" + second + " " }
  }

  private mutating func add(_ word: SentimentCue.Word, in scope: Scope) {
    let prefix = scope.prefix
    terms += prefix
    terms += word.text
    terms += " "
    guard case .valence(let valence) = word.entry.role, valence != 0 else { return }
    let strength = abs(valence) < 1 ? "mild" : abs(valence) > 2.5 ? "strong" : ""
    signs += scope.followsContrast ? "is_but_" : "is_"
    signs += prefix + strength
    signs += valence > 0 ? "pos " : "neg "
    hasTwist = hasTwist || !prefix.isEmpty || scope.followsContrast
  }
}

extension SentimentCue.Word {
  /// What stands for this word in a sentence's outline, if anything does.
  fileprivate var step: String? {
    if let hinge = entry.hinge { return hinge == .and ? nil : hinge.rawValue }
    switch entry.role {
    case .valence(let valence): return abs(valence) < 1 ? nil : valence > 0 ? "pos" : "neg"
    case .negator: return "not"
    case .contrast: return "but"
    case .degree, .concession, nil: return nil
    }
  }
}
