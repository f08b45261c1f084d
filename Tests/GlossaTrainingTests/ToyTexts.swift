import Glossa
import GlossaCorpora

/// Texts of one telling word for each of their labels, among words that tell nothing.
func toyTexts(count: Int = 36, labelCount: Int = 3, labelsPerText: Int = 1) -> Corpus<LabeledText> {
  var generator = SeededGenerator(seed: 7)
  let filler = ["the", "a", "very", "so", "it", "was", "and"]
  return Corpus(
    (0..<count).map { index in
      let labels = (0...(index / labelCount) % labelsPerText).map { (index + $0) % labelCount }
      var words =
        labels.map { "cue\($0)" } + (0..<3).map { _ in filler[generator.integer(below: filler.count)] }
      generator.shuffle(&words)
      return LabeledText(text: words.joined(separator: " "), labels: labels.map { "label\($0)" })
    })
}
