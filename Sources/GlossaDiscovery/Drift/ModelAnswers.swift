import Glossa
import GlossaCorpora
import GlossaEvaluation

/// What a classifier answers for each of some texts, or a tagger for each of their sentences.
struct ModelAnswers {
  struct Answer {
    /// The text, or the sentence's tokens with spaces between them.
    let text: String
    /// The labels, span types or tags that it got.
    let labels: [String]
    /// The probability of its best label, or of each token's tag.
    let probabilities: [Double]
  }

  let all: [Answer]

  /// The mean probability of an answer.
  var confidence: Double {
    let probabilities = all.flatMap(\.probabilities)
    return probabilities.reduce(0, +) / Double(max(1, probabilities.count))
  }

  var profile: AnswerProfile {
    let counts = all.flatMap(\.labels).tally
    return AnswerProfile(counts: counts, exampleCount: all.count, accuracy: nil, confidence: confidence)
  }

  /// - Parameter answer: Answers one batch of texts.
  private init(_ texts: [String], monitor: ProgressMonitor, answer: ([String]) -> [Answer]) throws {
    let size = 512
    all = try stride(from: 0, to: texts.count, by: size).flatMap { start in
      try monitor.report("Predicting", start, of: texts.count)
      return answer(Array(texts[start...].prefix(size)))
    }
  }

  init(of classifier: TextClassifier, for texts: [String], monitor: ProgressMonitor) throws {
    try self.init(texts, monitor: monitor) { batch in
      zip(batch, classifier.predictions(for: batch)).map {
        Answer(text: $0, labels: $1.labelsIgnoringThreshold, probabilities: [$1.probability])
      }
    }
  }

  init(of tagger: WordTagger, for texts: [String], monitor: ProgressMonitor) throws {
    try self.init(texts, monitor: monitor) { batch in
      tagger.predictions(forTokens: batch.flatMap(tagger.rules.sentences)).map { sentence in
        let labels = tagger.scheme.marksSpans ? sentence.spans.map(\.label) : sentence.tokens.map(\.tag)
        return Answer(text: sentence.text, labels: labels, probabilities: sentence.tokens.map(\.probability))
      }
    }
  }
}
