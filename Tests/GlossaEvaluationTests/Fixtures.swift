import Glossa
import GlossaCorpora

@testable import GlossaEvaluation

/// A text that tries to act as HTML, Markdown, a formula and a terminal command.
let hostileText = "=1+1 <script>alert(\"x\")</script> | [a](b) @name \u{1B}[2J"

func isClose(_ value: Double, _ expected: Double, within tolerance: Double = 1e-9) -> Bool {
  abs(value - expected) <= tolerance
}

extension ClassifierEvaluation {
  /// An evaluation of one-letter labels, such as "aab" answered with "abb".
  init(actual: String, predicted: String, labels: [String]? = nil) {
    self.init(labels: labels)
    for (index, (truth, answer)) in zip(actual, predicted).enumerated() {
      add(
        LabeledText(text: "text \(index)", label: String(truth)), predicted: [String(answer)],
        probability: truth == answer ? 0.9 : 0.6)
    }
  }
}

extension TaggerEvaluation {
  /// An evaluation of sentences whose tags are parted by spaces. Their words are w0, w1 and so on.
  init(_ kind: TagScheme.Kind, _ sentences: [(actual: String, predicted: String)]) throws {
    self.init(scheme: TagScheme(kind))
    for (actual, predicted) in sentences {
      let tags = actual.words
      let sentence = TaggedSentence(tokens: tags.indices.map { "w\($0)" }, tags: tags)
      try add(sentence, predicted: predicted.words) { $0 != "w0" }
    }
  }
}

extension String {
  var words: [String] { split(separator: " ").map(String.init) }
}
