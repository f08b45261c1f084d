import Glossa

/// Made-up sentences in `TinyEncoder`'s vocabulary, whose first word decides their label and their last word's tag.
///
/// No tagger's template sees that far, and in the frozen encoder's vectors the random words between blur it.
package struct DistantWords {
  package let tokens: [String]
  /// Whether the first word is praise, and whether the last is.
  package let moods: (first: Bool, last: Bool)

  package var text: String { tokens.joined(separator: " ") }
  package var label: String { moods.first ? "praise" : "blame" }
  /// The last word has the label as its tag.
  package var tags: [String] { tokens.dropLast().map { _ in "word" } + [label] }

  package static func sample(count: Int, seed: UInt64 = 0) -> [DistantWords] {
    var generator = SeededGenerator(seed: seed)
    let fillers = Array("bcdefghjklmnopqrstuvwxyz")
    return (0..<count).map { index in
      let moods = (first: index % 2 == 0, last: index / 2 % 2 == 0)
      let middle = (0..<4).map { _ in String(fillers[generator.integer(below: fillers.count)]) }
      return DistantWords(
        tokens: [moods.first ? "good" : "bad"] + middle + [moods.last ? "great" : "awful"], moods: moods)
    }
  }
}
