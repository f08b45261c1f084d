import Glossa

/// The labels or tags of some examples, numbered in order of appearance.
struct AnswerNumbers {
  private(set) var names: [String] = []
  /// How often each occurs.
  private(set) var counts: [Int] = []
  /// The first example that has each.
  private(set) var firsts: [Int] = []
  /// The answers of one example after another.
  private(set) var numbers: [Int] = []
  /// Where each example's answers start in `numbers`, and where the last one's end.
  private(set) var starts = [0]

  @_specialize(where Example == LabeledText)
  @_specialize(where Example == TaggedSentence)
  init<Example: CorpusExample>(_ examples: [Example]) {
    self.init(answers: examples.mapInParallel { $0.answers })
  }

  init(answers: [[String]]) {
    // Bytes are hashed several times as fast as strings. Spellings that are equal as strings still share a number.
    var spellings = StringTable.Builder()
    var numbersOfSpellings: [Int] = []
    var numbersOfNames: [String: Int] = [:]
    for list in answers {
      for answer in list {
        let spelling = Int(spellings.insert(answer))
        if spelling == numbersOfSpellings.count {
          if numbersOfNames[answer] == nil {
            numbersOfNames[answer] = names.count
            names.append(answer)
            counts.append(0)
            firsts.append(starts.count - 1)
          }
          numbersOfSpellings.append(numbersOfNames[answer, default: 0])
        }
        numbers.append(numbersOfSpellings[spelling])
        counts[numbersOfSpellings[spelling]] += 1
      }
      starts.append(numbers.count)
    }
  }
}
