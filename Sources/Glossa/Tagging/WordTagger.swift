/// A trained model that tags each word of a text, and joins the tags into spans where they mark any.
///
/// ```swift
/// let tagger = try WordTagger(contentsOf: url)
/// for span in tagger.prediction(for: "Do you prefer the iPhone or the Pixel?").spans {
///   print(span.text, span.label, span.probability)
/// }
/// ```
public struct WordTagger: Tagger {
  /// The model as it is stored.
  public let file: ModelFile

  let states: TagStates
  let scorer: TokenScorer
  package let rules: TokenizationRules
  let factors: Transitions.Factors
  let context: ContextScorer?
  /// How its training data was written. A model without one reads text as it is.
  let orthography: Orthography?
  package let knownSpans: KnownSpans?
  let usualTags: [String]
  /// For each state, the states that have the same tag.
  private let synonyms: [[Int]]

  /// Makes the tagger that `file` holds.
  public init(file: ModelFile) throws {
    self = try file.load(kind: "tagger") { try WordTagger(file, root: $0) }
  }

  private init(_ file: ModelFile, root: ModelComponent) throws {
    self.file = file
    states = try root.settings(ofKind: "tagger")
    scorer = try root.child("scorer")
    rules = try root.child("tokenization")
    context = try root.children["context"].map(ContextScorer.init(component:))
    orthography = try root.children["orthography"].map(Orthography.init(component:))
    knownSpans = try root.children["known_spans"].map(KnownSpans.init(component:))
    try root.require(orthography?.marks == nil || states.scheme.marksSpans, "it has no tag for marks")
    try root.require(
      (1...TagStates.maximumCount).contains(states.count)
        && scorer.stride == TokenScorer.stride(for: states.count)
        && context?.stride ?? scorer.stride == scorer.stride,
      "its weights do not match its tags")
    let scores: StoredArray<Float> = try root.section(
      "transitions", count: (states.count + 1) * (states.count + 1))
    factors = Transitions.Factors(Transitions(states, scores: scores), temperature: 1)
    let tags = states.usualTags
    let groups = Dictionary(grouping: tags.indices) { tags[$0] }
    usualTags = tags
    synonyms = tags.map { groups[$0] ?? [] }
  }

  /// The root of a tagger's file. Scores are logarithms of probabilities, up to a constant for each sentence.
  package static func component(
    states: TagStates, scorer: TokenScorer, context: ContextScorer?, transitions: [Float],
    rules: TokenizationRules, orthography: Orthography? = nil, knownSpans: KnownSpans? = nil
  ) -> ModelComponent {
    ModelComponent(
      kind: "tagger", settings: states, sections: ["transitions": StoredArray(transitions).bytes],
      children: [
        "scorer": scorer.component, "tokenization": rules.component, "context": context?.component,
        "orthography": orthography?.component, "known_spans": knownSpans?.component,
      ]
      .compactMapValues { $0 })
  }

  /// How the model's tags mark spans.
  public var scheme: TagScheme { states.scheme }

  /// The terms that the tagger sees as features, if any.
  package var gazetteerTerms: TermList? { scorer.gazetteer }

  package var featureCount: Int { scorer.featureCount }

  /// Whether the training data has `word`, in the same case.
  public func knows(_ word: String) -> Bool { scorer.knows(word) }

  /// Returns the best tags for each of several sentences, using every core. This is the fastest way to tag.
  public func tags(for sentences: [[String]]) -> [[String]] {
    sentences.flatMapBlocks { block in
      var tags = [[String]](repeating: [], count: block.count)
      decode(Array(block)) { sentence, reading, path, _ in
        tags[sentence] = self.tags(along: path, of: reading)
      }
      return tags
    }
  }

  /// Cuts each text into sentences and tokens as the training data was cut, and tags them, using every core.
  public func predictions(for texts: [String], markup: Markup) -> [TaggedText] {
    texts.flatMapBlocks { predictions(for: $0.map { SegmentedText($0, markup: markup, rules: rules) }) }
  }

  /// Tags sentences that are already cut into tokens, using every core.
  public func predictions(forTokens sentences: [[String]]) -> [TaggedText] {
    sentences.flatMapBlocks { predictions(for: $0.map(SegmentedText.init(tokens:))) }
  }

  /// Tags texts on the calling thread. A transfer tagger takes its words' `vectors` if they are at hand.
  package func predictions(for texts: [SegmentedText], vectors: StoredArray<Float>? = nil) -> [TaggedText] {
    let sentences = texts.indices.flatMap { text in
      texts[text].sentences.map { (text: text, start: $0.lowerBound) }
    }
    var tags = [[(String, Float)]](repeating: [], count: texts.count)
    var spans = [[(TagSpan, Float)]](repeating: [], count: texts.count)
    decode(texts, vectors: vectors) { sentence, reading, path, workspace in
      let (text, start) = sentences[sentence]
      let lattice = workspace.lattice
      if !path.isEmpty { lattice.findMarginals(factors) }
      let given = self.tags(along: path, of: reading)
      tags[text] += reading.mapWhole { position, shown in
        (given[position], shown.map { probability(ofTagOf: Int(path[$0]), at: $0, in: lattice) } ?? 1)
      }
      for span in states.spans(along: path) {
        let whole = reading.whole(span).tokens
        let tokens = start + whole.lowerBound..<start + whole.upperBound
        spans[text].append(
          (
            TagSpan(label: span.label, tokens: tokens),
            lattice.probability(of: path, over: span.tokens, factors)
          ))
      }
    }
    return texts.indices.map { TaggedText(texts[$0], scheme: scheme, tags: tags[$0], spans: spans[$0]) }
  }

  /// Returns the most probable tags for each token of `prediction`, the most probable first.
  public func hypotheses(for prediction: TaggedText, maximumCount: Int) -> [[Prediction.Hypothesis]] {
    let groups = synonyms.indices.filter { synonyms[$0].first == $0 }
    var hypotheses: [[Prediction.Hypothesis]] = []
    decode([prediction.segments]) { _, reading, path, workspace in
      if !path.isEmpty { workspace.lattice.findMarginals(factors) }
      let given = tags(along: path, of: reading)
      hypotheses += reading.mapWhole { position, shown in
        guard let token = shown else {
          return Array(
            [Prediction.Hypothesis(label: given[position], probability: 1)].prefix(max(0, maximumCount)))
        }
        let all = groups.map {
          Prediction.Hypothesis(
            label: usualTags[$0],
            probability: Double(probability(ofTagOf: $0, at: token, in: workspace.lattice)))
        }
        return Array(all.sorted { $0.probability > $1.probability }.prefix(max(0, maximumCount)))
      }
    }
    return hypotheses
  }

  /// The tag of each token of a whole sentence, given the best path through those that were shown.
  func tags(along path: UnsafeBufferPointer<UInt32>, of reading: SentenceReading) -> [String] {
    guard reading.hidesTokens else { return states.tags(along: path, usualTags: usualTags) }
    return scheme.tags(for: states.spans(along: path).map(reading.whole), tokenCount: reading.length)
  }

  private func probability(ofTagOf state: Int, at token: Int, in lattice: Lattice) -> Float {
    let marginals = lattice.marginals(at: token)
    return min(1, synonyms[state].reduce(0) { $0 + marginals[$1] })
  }
}
