import Glossa
import GlossaCorpora

/// An example, with the truth and a model's answer side by side.
public struct JudgedExample: Sendable {
  /// What the model was given.
  enum Content: Sendable, Equatable {
    case text(String, isMultiLabel: Bool)
    case tokens([String], TagScheme)
  }

  let content: Content
  /// The example's identifier in its corpus.
  public let id: String?
  /// Where the example was read.
  public let location: RowLocation?
  /// A text's true labels, or a sentence's true tags, one a token.
  public let actual: [String]
  /// A text's predicted labels, or a sentence's predicted tags, one a token.
  public let predicted: [String]
  /// The probability of a text's best label, or of a sentence's most confident wrong span or tag.
  public let probability: Double?
  /// The answer to an utterance's slots. It is in a list, since a value cannot hold another of its type.
  private(set) var slotAnswers: [JudgedExample] = []

  /// For an utterance, whose labels are its intents: its tokens with their true and predicted tags.
  var slots: JudgedExample? { slotAnswers.first }

  /// Whether the labels of a text are right, whatever its slots.
  var hasRightLabels: Bool { actual == predicted || Set(actual) == Set(predicted) }

  /// This answer to an utterance's intent, with that to its slots. The probability is that of the part at fault.
  func adding(slots: JudgedExample) -> JudgedExample {
    JudgedExample(
      content: content, id: id, location: location, actual: actual, predicted: predicted,
      probability: hasRightLabels && !slots.isCorrect ? slots.probability : probability, slotAnswers: [slots])
  }

  /// The text, or a sentence's tokens joined by spaces.
  public var text: String {
    switch content {
    case .text(let text, _): text
    case .tokens(let tokens, _): tokens.joined(separator: " ")
    }
  }

  /// Whether every label, span or tag is right.
  public var isCorrect: Bool {
    switch content {
    case .text: hasRightLabels && slots?.isCorrect != false
    case .tokens(_, let scheme):
      actual == predicted || (scheme.marksSpans && scheme.spans(in: actual) == scheme.spans(in: predicted))
    }
  }

  /// What ranks the example in a report: its probability, unless that is of a right label among wrong ones.
  var confidence: Double {
    guard case .text(_, isMultiLabel: true) = content, let best = predicted.first else {
      return probability ?? 0
    }
    return actual.contains(best) && !isCorrect ? 0 : probability ?? 0
  }

  /// The example's answers as cells of a confusion matrix: labels, spans, or else tags. An utterance is one
  /// answer, which is right or wrong as a whole.
  var cells: [ConfusionMatrix.Cell] {
    switch content {
    case .text where slots != nil:
      [ConfusionMatrix.Cell(actual: "right", predicted: isCorrect ? "right" : "wrong")]
    case .text:
      ConfusionMatrix.Cell.pairing(labels: actual, with: predicted)
    case .tokens(_, let scheme) where scheme.marksSpans:
      ConfusionMatrix.Cell.pairing(spans: scheme.spans(in: actual), with: scheme.spans(in: predicted))
    case .tokens:
      zip(actual, predicted).map(ConfusionMatrix.Cell.init)
    }
  }
}

extension ConfusionMatrix.Cell {
  /// Pairs two sets of labels. A lone missed label and a lone spurious one count as a confusion of the two.
  static func pairing(labels actual: [String], with predicted: [String]) -> [Self] {
    if actual.count == 1, predicted.count == 1 { return [Self(actual: actual[0], predicted: predicted[0])] }
    let (truth, answer) = (Set(actual), Set(predicted))
    let found = truth.intersection(answer).sorted().map { Self(actual: $0, predicted: $0) }
    let (missed, spurious) = (truth.subtracting(answer).sorted(), answer.subtracting(truth).sorted())
    if missed.count == 1, spurious.count == 1 { return found + pairing(labels: missed, with: spurious) }
    return found + missed.map { Self(actual: $0, predicted: nil) }
      + spurious.map { Self(actual: nil, predicted: $0) }
  }

  /// Pairs the spans that cover exactly the same tokens. The others are missed or spurious.
  static func pairing(spans actual: [TagSpan], with predicted: [TagSpan]) -> [Self] {
    var unpaired = Dictionary(predicted.map { ($0.tokens, $0.label) }) { first, _ in first }
    let cells = actual.map { Self(actual: $0.label, predicted: unpaired.removeValue(forKey: $0.tokens)) }
    return cells
      + predicted.filter { unpaired[$0.tokens] != nil }.map { Self(actual: nil, predicted: $0.label) }
  }
}
