import Glossa

/// Adds up the valences of a text's words, as negation, degree, contrast and stress change them.
struct ValenceTally {
  private var total: Float = 0
  /// The part of the total that is not settled yet, since a "but" may still follow.
  private var sentence: Float = 0
  private var wordCount = 0
  private var exclamationCount = 0

  private var negatedWordsLeft = 0
  private var degree: Float = 1
  private var isConceding = false
  private var followsContrast = false

  init(_ cues: [SentimentCue]) {
    for cue in cues {
      switch cue {
      case .word(let word): add(word.entry.role, stress: word.isStressed ? 1.3 : 1)
      case .face(let valence): total += valence
      case .clauseEnd: endClause()
      case .sentenceEnd(let mark):
        endClause()
        total = total + sentence
        sentence = 0
        followsContrast = false
        exclamationCount += mark == "!" ? 1 : 0
      }
    }
  }

  /// The sum, brought between -1 and 1. A long text needs more feeling words for the same score.
  var score: Double {
    let length = max(1, Double(wordCount) / 25).squareRoot()
    let stress = 1 + 0.1 * Double(min(3, exclamationCount))
    return tanh(Double(total + sentence) * stress / (3.5 * length))
  }

  private mutating func add(_ role: SentimentLexicon.Role?, stress: Float) {
    wordCount += 1
    switch role {
    case .valence(let valence):
      sentence += weighed(valence * stress)
      degree = 1
    case .negator:
      negatedWordsLeft = 4
      degree = 1
      return
    case .degree(let factor):
      degree = min(2.5, degree * factor * stress)
      return
    case .contrast:
      endClause()
      sentence = sentence * 0.35
      followsContrast = true
    case .concession:
      endClause()
      isConceding = true
    case nil: degree = 1
    }
    negatedWordsLeft = max(0, negatedWordsLeft - 1)
  }

  /// "Not good" is nearly "bad", but "not bad" is well short of "good", and "not very good" is no worse.
  private func weighed(_ valence: Float) -> Float {
    let meant =
      negatedWordsLeft == 0 ? valence * degree : valence > 0 ? -min(valence, 2) * 0.8 : valence * -0.6
    return meant * (isConceding ? 0.4 : followsContrast ? 1.25 : 1)
  }

  private mutating func endClause() {
    negatedWordsLeft = 0
    degree = 1
    isConceding = false
  }
}
