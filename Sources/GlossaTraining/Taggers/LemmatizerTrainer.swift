import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains a ``Lemmatizer`` on sentences with lemmas, such as those of a CoNLL-U treebank.
///
/// A sentence with no ``TaggedSentence/lemmas`` gives its tags as its lemmas. The lemma `_` means "not given".
public struct LemmatizerTrainer: Trainer {
  /// The most bytes that the model's file may take. The least useful features are dropped to fit.
  public var maximumSize: Int?
  /// The language of the sentences as a BCP 47 tag, which the model records.
  public var language: String?
  /// The seed of all that is random. The same data and seed give the same model.
  public var seed: UInt64
  /// Terms whose labels are features, such as a class for each word. The model holds them.
  package var gazetteer: Gazetteer?
  /// A lemmatizer of another language for the model to hold. Each sentence goes to the one that knows it best.
  package var included: Lemmatizer?

  /// Creates a trainer.
  public init(language: String? = nil, seed: UInt64 = 0) {
    self.language = language
    self.seed = seed
  }

  /// Trains a lemmatizer, and measures it on held-out data.
  public func outcome(
    on corpus: Corpus<TaggedSentence>, validation: Corpus<TaggedSentence>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TrainingOutcome<Lemmatizer> {
    guard included?.canBeIncluded != false else {
      throw GlossaError(
        "a lemmatizer that version 1.0 trained cannot be included", remedy: "Train it again.",
        file: included?.file.path, kind: .model)
    }
    func lemmas(of sentence: TaggedSentence) -> [String] { sentence.lemmas ?? sentence.tags }
    let data = try SentenceData(
      training: corpus.cuttingLongSentences(), validation: validation?.cuttingLongSentences(),
      answers: lemmas(of:), seed: seed)
    let (features, rules, encoding) = try data.prepare(
      templates: .standard + .casing + (gazetteer == nil ? [] : .listed + .listedCasing),
      gazetteer: gazetteer?.terms, scheme: TagScheme(.plain), monitor: monitor
    ) {
      try LemmaEncoding(
        words: data.corpus.map(\.tokens), lemmas: data.corpus.map(lemmas(of:)),
        trainingCount: data.trainingCount)
    }
    let learners = data.parts.map { _ in
      LemmaLearner(features: features, lemmas: encoding, generator: SeededGenerator(seed: seed))
    }
    let passCount = try EpochLoop(features: features, longestRest: 3, seed: seed, monitor: monitor).run(
      learners, on: data.parts, stage: "Training")
    let record = data.record(
      algorithm: "perceptron", options: ["max_size": JSONValue(maximumSize), "seed": .number(String(seed))],
      recipe: ["passes": JSONValue(passCount)],
      summary: "a perceptron over \(encoding.trees.count.counted("edit tree")) in \(passCount) passes",
      labelCounts: [])
    let models = try Parallel.map(data.parts.count) { run in
      // A margin of 3 puts the weights on the scale of a tagger's, for which the packer's budget is made.
      let scale = 3 / LemmaLearner.margin
      let packer = ScorerPacker(
        learners[run].finish(), times: scale, corpus: features, sentences: data.parts[run].training)
      let tokens = data.parts[run].training.flatMap(features.tokens(of:))
      let irregulars = encoding.irregularWords(among: tokens)
      let lexicon = encoding.lexicon(of: tokens, bonus: scale * LemmaLearner.bonus, language: language)
      func file(within budget: ScorerPacker.Budget) -> ModelFile {
        let root = Lemmatizer.component(
          trees: encoding.trees, irregulars: irregulars, lexicon: lexicon,
          scorer: packer.scorer(within: budget),
          rules: rules, included: included)
        return ModelFile(root: root, labels: [], language: included == nil ? language : nil, training: record)
      }
      var packed = file(within: .init())
      if let maximumSize, packed.byteCount + ScorerPacker.roomForMetadata > maximumSize {
        packed = try file(within: packer.budget(forSize: maximumSize, file: file(within:)))
      }
      return try Lemmatizer(file: packed)
    }
    let parts = try data.evaluations(startingFrom: .ofLemmas) { split, places, evaluation in
      try models[split].judge(
        data.corpus.subset(places.map { data.parts[split].heldOut[$0] }), into: &evaluation)
    }
    let evaluation = data.hasHeldOutData ? TaggerEvaluation(merging: parts) : nil
    var file = models[models.count - 1].file
    file.training.validation = evaluation?.summary(source: data.plan.source)
    return TrainingOutcome(
      model: try Lemmatizer(file: file), validation: evaluation, warnings: data.warnings,
      dataWarnings: data.dataWarnings)
  }
}

extension [FeatureTemplate] {
  /// What tells a name's capital from that of a title or a first word, and a participle from an adjective.
  fileprivate static let casing = [
    FeatureTemplate((.sentenceCase, 0), (.forms, 0)), FeatureTemplate((.lowercase, 0), (.forms, 0)),
    FeatureTemplate((.lowercase, -1), (.shape, 0)), FeatureTemplate((.shape, 0), (.lowercase, 1)),
    FeatureTemplate((.lowercase, -1), (.suffix2, 0)), FeatureTemplate((.suffix2, 0), (.lowercase, 1)),
  ]

  /// The same, from the labels of a gazetteer.
  fileprivate static let listedCasing = [
    FeatureTemplate((.listed, 0), (.forms, 0)), FeatureTemplate((.listed, 0), (.sentenceCase, 0)),
    FeatureTemplate((.listed, -1), (.suffix2, 0)), FeatureTemplate((.suffix2, 0), (.listed, 1)),
    FeatureTemplate((.listed, 0), (.suffix2, 0)), FeatureTemplate((.listed, -1), (.forms, 0)),
    FeatureTemplate((.forms, 0), (.listed, 1)), FeatureTemplate((.listed, -1), (.listed, 0)),
    FeatureTemplate((.listed, 0), (.listed, 1)),
  ]
}
