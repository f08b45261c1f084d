import Glossa

/// Something said to an assistant, with its intent and its slots.
public struct Utterance: Hashable, Sendable {
  /// The intents. Most corpora give each utterance exactly one.
  public var intents: [String]

  /// The tokens, with tags that mark the slots.
  public var sentence: TaggedSentence

  /// Creates an utterance from its tokens and their tags.
  public init(intent: String, sentence: TaggedSentence) {
    intents = [intent]
    self.sentence = sentence
  }

  /// Creates an utterance from its text, in which each of `slots` marks a stretch. They must not overlap.
  public init(text: String, intent: String, slots: [MarkedSpan] = []) {
    var row = DataRow(text: text, labels: [intent])
    let bytes = 0..<text.utf8.count
    row.setSpans(slots.map { MarkedSpan(range: $0.range.clamped(to: bytes), label: $0.label) })
    row.tagSpans()
    self.init(row)
  }

  /// The utterance as it was written, or else its tokens joined by spaces.
  public var text: String { sentence.text ?? sentence.plainText }

  /// The text with its intents, as a classifier learns it.
  package var labeledText: LabeledText {
    var example = LabeledText(text: text, labels: intents, id: sentence.id, template: template)
    example.group = group
    return example
  }
}

extension Utterance: CorpusExample {
  /// Tagged sentences, which here have labels too.
  public static var kind: ExampleKind { .taggedSentence }

  /// Creates an utterance from the labels, tokens and tags of `row`.
  public init(_ row: borrowing DataRow) {
    intents = row.labels
    sentence = TaggedSentence(row)
  }

  /// The utterance as a row.
  public var row: DataRow {
    var row = sentence.row
    row.labels = intents
    return row
  }

  /// The tokens, joined by spaces.
  public var plainText: String { sentence.plainText }

  /// The intents, and then the tags.
  public var answers: [String] { intents + sentence.tags }

  /// The template that the utterance was filled from, if any.
  public var template: String? { sentence.template }

  /// What the utterance has in common with others, if that is known.
  public var group: String? { sentence.group }
}

extension Corpus<Utterance> {
  /// The texts with their intents.
  package var intents: Corpus<LabeledText> { mapExamples(\.labeledText) }

  /// The tokens with their tags.
  package var sentences: Corpus<TaggedSentence> { mapExamples(\.sentence) }

  /// "120 utterances, 5 intents, 4 slots".
  var counts: String {
    let tags = map(\.sentence.tags)
    let scheme = TagScheme(detectingIn: tags)
    let slots = Set(tags.joined()).compactMap { scheme.meaning(of: $0)?.label }.distinct
    let intents = Set(flatMap(\.intents))
    return "\(count.counted("utterance")), \(intents.count.counted("intent")), \(slots.count.counted("slot"))"
  }
}
