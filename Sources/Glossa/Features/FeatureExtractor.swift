/// Turns a text into a sparse vector with one dimension for each term of a vocabulary.
package struct FeatureExtractor: Sendable {
  /// One thread's memory, which is kept between calls since making it takes a third of a short text's time.
  private final class Scratch {
    var counter: TermCounter
    var values = MutableBuffer<Float>(uninitializedCount: 128)

    init(_ counter: TermCounter) { self.counter = counter }
  }

  private let spareScratch = Locked<[Scratch]>([])
  package let rules: WordReader.Rules
  package let vocabulary: Vocabulary
  package let scaling: TermScaling

  package init(rules: WordReader.Rules, vocabulary: Vocabulary, scaling: TermScaling) {
    self.rules = rules
    self.vocabulary = vocabulary
    self.scaling = scaling
  }

  package var featureCount: Int { vocabulary.count }

  /// Whether a text's features are just how often each of its plain words occurs.
  package var givesWordCounts: Bool {
    rules.settings == .plainWords && rules.lemmatizer == nil && scaling.weighting == .counts
      && !scaling.normalizes
  }

  /// Calls `body` with each text's position among `texts`, and its features, which last for that call.
  package func forEachVector(
    of texts: some Sequence<String>,
    _ body: (_ index: Int, _ features: SparseVector) -> Void
  ) {
    let scratch = spareScratch.withLock { $0.popLast() } ?? Scratch(TermCounter(vocabulary, rules: rules))
    var longest = 0
    for (index, text) in texts.enumerated() {
      let terms = scratch.counter.countTerms(in: text)
      makeRoom(for: terms.count, in: &scratch.values)
      scaling.scale(terms, into: scratch.values.start)
      body(index, SparseVector(ids: terms.ids, values: scratch.values.start, count: terms.count))
      longest = max(longest, text.utf8.count)
    }
    // A model does not hold on to the memory that one long text needed.
    if longest < 1 << 15 { spareScratch.withLock { $0.append(scratch) } }
  }

  package func features(of text: String) -> [(id: Int, value: Float)] {
    var features: [(id: Int, value: Float)] = []
    forEachVector(of: [text]) { _, vector in
      features = (0..<vector.count).map { (Int(vector.ids[$0]), vector.values[$0]) }
    }
    return features
  }

  /// Shares amounts among the words of `text`: a term's amount goes equally to its occurrences, and from each
  /// equally to its words.
  ///
  /// - Returns: each word's UTF-8 offsets in `text`, and its total.
  package func share(_ amounts: [Int: Double], amongWordsOf text: String) -> [(
    range: Range<Int>, amount: Double
  )] {
    var reader = WordReader(rules)
    let words = reader.words(in: text)
    let spellings = words.map(\.word)
    // Two passes, since a list of every occurrence would take a hundred times the memory of the text.
    var occurrenceCounts: [Int: Int] = [:]
    forEachTerm(in: spellings) { term, _ in occurrenceCounts[term, default: 0] += 1 }
    var totals = words.map { (range: $0.range, amount: 0.0) }
    forEachTerm(in: spellings) { term, run in
      guard let amount = amounts[term], let count = occurrenceCounts[term] else { return }
      for word in run { totals[word].amount += amount / Double(count * run.count) }
    }
    return totals
  }

  /// Calls `body` with each occurrence of a known term, and the words that it lies in.
  private func forEachTerm(in words: [String], _ body: (_ term: Int, _ words: Range<Int>) -> Void) {
    if let lengths = rules.settings.wordGrams, !words.isEmpty {
      let margin = rules.settings.marksEnds ? 1 : 0
      var ids = words.map { vocabulary.words.id(of: $0) ?? Vocabulary.none }
      if rules.settings.marksEnds { ids = [0] + ids + [1] }
      var runs = ids
      ids.withUnsafeBufferPointer { ids in
        vocabulary.forEachWordRun(in: ids, lengths: lengths, runs: &runs) { term, run in
          body(
            Int(clamping: term),
            (run.lowerBound - margin..<run.upperBound - margin).clamped(to: words.indices))
        }
      }
    }
    if let lengths = rules.settings.characterGrams {
      for (index, var word) in words.enumerated() {
        word.withUTF8 {
          vocabulary.forEachCharacterRun(in: $0, lengths: lengths) {
            body(Int(clamping: $0), index..<index + 1)
          }
        }
      }
    }
  }
}

extension FeatureExtractor: StoredComponent {
  private static let kind = "ngram-features"

  private struct Settings: Codable {
    var terms: TermSettings
    var weighting: TermWeighting
    var normalizes: Bool
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    try component.require(settings.terms.isValid, "its n-grams have impossible lengths")
    let vocabulary: Vocabulary = try component.child("vocabulary")
    let lemmatizer = try component.children["lemmatizer"].map(Lemmatizer.init(component:))
    self.init(
      rules: WordReader.Rules(settings.terms, lemmatizer: lemmatizer), vocabulary: vocabulary,
      scaling: try TermScaling(
        weighting: settings.weighting, normalizes: settings.normalizes,
        frequencies: InverseFrequencies(sixteenths: component.section("idf", count: vocabulary.count + 1))))
  }

  package var component: ModelComponent {
    let settings = Settings(
      terms: rules.settings, weighting: scaling.weighting, normalizes: scaling.normalizes)
    var component = ModelComponent(
      kind: Self.kind, settings: settings, children: ["vocabulary": vocabulary.component])
    component.children["lemmatizer"] = rules.lemmatizer?.component
    component.sections["idf"] = scaling.frequencies?.sixteenths
    return component
  }
}
