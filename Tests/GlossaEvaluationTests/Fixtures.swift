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

/// A classifier that answers text "0" with the first of its letters, text "1" with the second, and so on.
struct ScriptedClassifier: Evaluable {
  let letters: String
  var isMultiLabel = false

  var emptyEvaluation: ClassifierEvaluation { ClassifierEvaluation(isMultiLabel: isMultiLabel) }

  func judge(_ batch: Corpus<LabeledText>, into evaluation: inout ClassifierEvaluation) -> [JudgedExample] {
    let answers = letters.map(String.init)
    return batch.map { evaluation.add($0, predicted: [answers[Int($0.text) ?? 0]], probability: 0.75) }
  }
}

extension Corpus<LabeledText> {
  /// Texts "0", "1" and so on, with one letter each as their label.
  init(letters: String) {
    self.init(letters.enumerated().map { LabeledText(text: String($0), label: String($1)) })
  }
}
