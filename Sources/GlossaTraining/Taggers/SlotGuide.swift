import Glossa
import GlossaCorpora

/// What an assistant tells the trainer of its tagger.
struct SlotGuide {
  /// The sentences to hold out, which are those that the classifier held out.
  let plan: HoldOutPlan
  /// For each held-out row, the slots of the intent that the classifier gave it.
  let allowedSlots: [Int: Set<String>]
  /// The values that are listed for the slots.
  let values: [SlotValue]
}

extension SentenceData {
  private static let copiesPerWording = 3

  /// Adds copies of training sentences, with a listed wording that no sentence has in place of one of its slot.
  ///
  /// A tagger that was told which words are listed would learn to find those alone. From copies it learns the
  /// listed words, and still that context tells of the others. They at most double a corpus of some size.
  mutating func addCopies(with values: [SlotValue], scheme: TagScheme, seed: UInt64) {
    guard !values.isEmpty else { return }
    func key(_ text: String) -> [UInt8] { TermList.key(of: text, ignoringCase: true) }
    var places: [String: [(row: Int, span: TagSpan)]] = [:]
    var slotsByWording: [[UInt8]: Set<String>] = [:]
    for row in 0..<trainingCount {
      for span in scheme.spans(in: corpus[row].tags) {
        places[span.label, default: []].append((row, span))
        slotsByWording[key(corpus[row].tokens[span.tokens].joined(separator: " ")), default: []].insert(
          span.label)
      }
    }
    // Synonyms that name no slot belong to those where one of them was seen, or is listed.
    var listed = slotsByWording
    for value in values {
      for wording in value.wordings {
        listed[key(wording), default: []].formUnion([value.slot].compactMap { $0 })
      }
    }
    var wanted: [(slot: String, tokens: [String])] = []
    for value in values {
      let slots = value.slot.map { [$0] } ?? Set(value.wordings.flatMap { listed[key($0)] ?? [] }).sorted()
      for slot in slots where places[slot] != nil {
        for wording in value.wordings where slotsByWording[key(wording), default: []].insert(slot).inserted {
          wanted.append((slot, Tokenizer().tokens(in: wording).map(\.text)))
        }
      }
    }
    var generator = SeededGenerator(seed: seed, stream: 5)
    generator.shuffle(&wanted)
    let rounds = repeatElement(wanted.filter { !$0.tokens.isEmpty }, count: Self.copiesPerWording)
    var originals: [Int] = []
    var copies: [TaggedSentence] = []
    for (slot, tokens) in rounds.joined().prefix(max(2000, trainingCount)) {
      guard let choices = places[slot] else { continue }
      let (row, span) = choices[Int(generator.next() % UInt64(choices.count))]
      originals.append(row)
      copies.append(corpus[row].replacing(span, with: tokens, scheme: scheme))
    }
    add(copies, of: originals)
  }
}

extension TaggedSentence {
  fileprivate func replacing(_ old: TagSpan, with words: [String], scheme: TagScheme) -> TaggedSentence {
    func moved(_ position: Int) -> Int {
      position < old.tokens.upperBound ? position : position + words.count - old.tokens.count
    }
    let spans = scheme.spans(in: tags).map {
      TagSpan(label: $0.label, tokens: moved($0.tokens.lowerBound)..<moved($0.tokens.upperBound))
    }
    var tokens = tokens
    tokens.replaceSubrange(old.tokens, with: words)
    return TaggedSentence(tokens: tokens, tags: scheme.tags(for: spans, tokenCount: tokens.count))
  }
}
