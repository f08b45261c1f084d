import Glossa
import GlossaCorpora

extension TaggerTrainer {
  /// The sentences with a tag that out-of-fold predictions contradict, the most doubtful first.
  ///
  /// Each suspect is its sentence's most doubtful token. The predictions come from a conditional random field.
  public func suspects(in corpus: Corpus<TaggedSentence>, monitor: ProgressMonitor = ProgressMonitor()) throws
    -> [Suspect]
  {
    var options = self
    options.algorithm = .crf
    options.encoder = nil
    let data = try SentenceData(
      training: corpus, validation: nil, answers: \.tags, seed: seed, holdsOutAll: true)
    guard data.hasHeldOutData else {
      throw GlossaError(
        "there are too few sentences to check their tags against one another", remedy: "Give twenty or more.",
        file: corpus.name)
    }
    let session = try TaggerSession(data, trainer: options, monitor: monitor)
    let positions = corpus.indices.filter { !corpus[$0].tokens.isEmpty }
    let folds = try session.fit(
      TaggerRecipe(usualFor: .crf, scheme: session.scheme), on: session.data.measuredParts,
      stage: "Checking tags")
    let suspects = try Parallel.map(folds.count) { fold in
      let tagger = try WordTagger(file: folds[fold].file(within: .init()))
      return folds[fold].part.heldOut.compactMap { tagger.suspect(in: data.corpus[$0], index: positions[$0]) }
    }
    return suspects.joined().sorted { ($0.doubt, $1.index) > ($1.doubt, $0.index) }
  }
}

extension WordTagger {
  fileprivate func suspect(in sentence: TaggedSentence, index: Int) -> Suspect? {
    let prediction = prediction(forTokens: sentence.tokens)
    let disputed = sentence.tags.indices.filter { prediction.tokens[$0].tag != sentence.tags[$0] }
    guard !disputed.isEmpty else { return nil }
    let hypotheses = hypotheses(for: prediction, maximumCount: .max)
    return disputed.map { position in
      let (token, tag) = (prediction.tokens[position], sentence.tags[position])
      return Suspect(
        index: index, text: token.text, label: tag,
        probability: hypotheses[position].first { $0.label == tag }?.probability ?? 0,
        suggestion: token.tag, suggestionProbability: token.probability)
    }.max { $0.doubt < $1.doubt }
  }
}

extension Suspect {
  /// The logarithm of the odds of the suggestion against the given tag.
  fileprivate var doubt: Double { log((suggestionProbability + 1e-12) / (probability + 1e-12)) }
}
