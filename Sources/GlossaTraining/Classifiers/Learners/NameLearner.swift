import Glossa
import GlossaCorpora

/// Learns from the labels' names, with whatever examples and unlabelled texts there are.
///
/// Only examples are ever held out, so with none, or too few, the model has no estimate. With many, names add
/// little and terms add more, so plain transfer learning is tried too.
struct NameLearner: ClassifierLearner {
  /// How many unlabelled texts are read, at least, and for each label. More change the model too little.
  private static let unlabeledLimit = 20_000
  private static let unlabeledLimitPerLabel = 100
  /// From how many examples of a typical label transfer learning is tried.
  private static let transferExampleCount = 10

  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let embeddings = try options.requiredEmbeddings()
    let named = try learnWithNames(task, embeddings: embeddings, monitor: monitor)
    guard !task.plan.isEmpty, !task.labelCounts.contains(0),
      task.typicalLabelCount >= Self.transferExampleCount
    else { return named }
    let plain = try TransferLearner(options: options).learn(task, monitor: monitor)
    let isPlainBetter = plain.validation.loss < named.validation.loss
    var best = isPlainBetter ? plain : named
    if isPlainBetter {
      best.notes.append("There are enough examples for a better model without the labels' names.")
    }
    best.trialCount = 2
    best.isEstimateCorrected = false
    return best
  }

  private func learnWithNames(
    _ task: ClassificationTask, embeddings: EmbeddingCache, monitor: ProgressMonitor
  ) throws
    -> LearnedScorer
  {
    let others = unlabeledSample(for: task)
    var terms = TermSettings()
    terms.markup = options.features.markup ?? Markup(detectingIn: task.texts + others)
    let texts = (task.texts + others).map(terms.markup.removed)
    let vectors = try embeddings.source.vectors(of: texts, monitor: monitor)
    let given = Dictionary(options.labelNames.map { ($0.label, $0) }) { first, _ in first }
    let names = try LabelName.vectors(
      of: task.labels.map { given[$0] ?? LabelName($0) }, by: embeddings.source, monitor: monitor)
    func fit(_ rows: [Int]) -> QuickClassifier {
      QuickClassifier(
        examples: vectors.gathering(rows), labels: rows.map { task.targets[$0] },
        labelCount: task.labels.count,
        names: names, unlabeled: vectors.rows(task.texts.count..<texts.count), isMultiLabel: task.isMultiLabel
      )
    }

    let scores = try task.splits.enumerated().flatMap { index, split in
      try monitor.report("Measuring on held-out examples", index, of: task.splits.count)
      return fit(split.training).scores(of: vectors.gathering(split.heldOut)).stored
    }
    let validation = ValidationResult(scores: MutableBuffer(scores), scale: .logProbabilities, task: task)
    let encoder = embeddings.encoder
    let sources =
      [task.labels.count.counted("label name")]
      + (others.isEmpty ? [] : [others.count.counted("unlabelled text")])
    var learned = LearnedScorer(
      scorer: Self.component(of: fit(task.trainingRows), encoder: encoder, terms: terms),
      validation: validation,
      estimate: validation.evaluation(), settings: options,
      summary: "a classifier of \(sources.listed()), on \(encoder.name)")
    if let warning = encoder.coverageWarning(for: texts) { learned.warnings.append("\(warning)") }
    let unlisted = task.labels.filter { given[$0] == nil }
    if let first = unlisted.first {
      let twin = given.keys.sorted().nearest(to: first).map {
        " If one is another spelling of a name, pass \(setting: "labelMap", first + "=" + $0)." as Message
      }
      let list = unlisted.map { $0.quoted() }.listed(limit: 5)
      learned.warnings.append(
        "The examples have labels beside those that were named, which the model gives too: \(list).\(twin ?? "")"
      )
    }
    for label in task.labels.indices where names[label].allSatisfy({ $0 == 0 }) {
      learned.warnings.append(
        "\(encoder.name) knows no word of the name \(task.labels[label].quoted()). Give it a description.")
    }
    return learned
  }

  /// Distinct texts that are not among the examples, whose scores they would flatter when those are held out.
  private func unlabeledSample(for task: ClassificationTask) -> [String] {
    var seen = Set(task.texts)
    let texts = options.unlabeledTexts.filter { seen.insert($0).inserted }
    let limit = max(Self.unlabeledLimit, Self.unlabeledLimitPerLabel * task.labels.count)
    return texts.count > limit ? Array(texts.shuffled(seed: task.seed).prefix(limit)) : texts
  }

  /// The model as a transfer classifier that knows no terms.
  private static func component(of model: QuickClassifier, encoder: TextEncoder, terms: TermSettings)
    -> ModelComponent
  {
    let vocabulary = Vocabulary(
      words: StringTable(Vocabulary.endMarks), wordRuns: PairTable(keys: []),
      characterRuns: PairTable(keys: []))
    let extractor = FeatureExtractor(
      rules: WordReader.Rules(terms), vocabulary: vocabulary,
      scaling: TermScaling(
        weighting: .presence, normalizes: true,
        frequencies: InverseFrequencies(documentFrequencies: [], textCount: 0)))
    let none = WeightMatrix(
      MatrixView(rowCount: vocabulary.count, columnCount: model.labelCount), precision: .int8)
    let rows = (0..<model.labelCount).flatMap { model.weights[$0] }
    let weights = WeightMatrix(
      transposed(rows, columnCount: encoder.dimension), columnCount: model.labelCount, precision: .int16)
    return TransferScorer.component(
      encoder: encoder, weights: weights,
      sparse: LinearScorer.component(features: extractor, weights: none, bias: model.bias))
  }
}
