import Glossa

extension ModelFile {
  /// Makes a Glossa model of a text classifier or a token tagger that was fine-tuned with Hugging Face's
  /// `transformers`, given its name on the hub or its folder.
  ///
  /// ```swift
  /// let tagger = try WordTagger(file: ModelFile(importing: "dslim/bert-base-NER"))
  /// ```
  ///
  /// The model keeps its labels and its licence, and records its source. Downloads go as for
  /// `TextEncoder(pretrained:monitor:)`.
  ///
  /// - Throws: `GlossaError` if the model cannot be found, downloaded or run exactly, and `CancellationError`
  ///   if `monitor` is cancelled.
  public init(importing nameOrPath: String, monitor: ProgressMonitor = ProgressMonitor()) throws {
    try self.init(importing: nameOrPath, hub: HubSettings(), monitor: monitor)
  }

  init(importing nameOrPath: String, hub: HubSettings, monitor: ProgressMonitor) throws {
    switch ModelLocation(nameOrPath) {
    case .hub(let name):
      try self.init(source: HubSnapshot(name, settings: hub, monitor: monitor), monitor: monitor)
    case .folder(let url): try self.init(source: ModelFolder(url: url), monitor: monitor)
    case .file, nil:
      throw GlossaError(
        "\(nameOrPath.quoted(limit: 200)) is neither a folder nor a name on the hub",
        remedy: "Give the folder that holds config.json, or a name such as dslim/bert-base-NER.", kind: .model
      )
    }
  }

  private init(source: some ModelSource, monitor: ProgressMonitor) throws {
    let model = try PublishedModel(source)
    let head = try TaskHead(in: source)
    let lattice = head.task == .tagging ? try TagLattice(tags: head.labels) : nil
    let checkpoint = try model.checkpoint()
    var embedder = ContextualEmbedder(
      tokenizer: model.tokenizer,
      network: try checkpoint.network(longest: Transformer.longestSequence, monitor: monitor),
      pooling: .first,
      unitLength: false)
    embedder.readsFirstPieces = lattice != nil
    let encoder = try model.encoder(embedder)
    let root =
      try lattice?.tagger(encoder: encoder, head: checkpoint.tokenHead(labelCount: head.labels.count))
      ?? Self.classifier(encoder: encoder, checkpoint: checkpoint, head: head)

    let origin = source.name + (source.revision.map { "@" + $0 } ?? "")
    let record = TrainingRecord(
      algorithm: TrainingRecord.imported, summary: "imported from \(source.name)", exampleCount: 0,
      labelCounts: [], dataFingerprint: "")
    self.init(root: root, labels: head.labels, language: model.card.language, training: record)
    metadata = ModelMetadata(license: model.card.license, additional: ["source": origin])
  }

  /// Its probabilities are the softmax of its scores, or else each one's sigmoid, as in `transformers`.
  private static func classifier(encoder: TextEncoder, checkpoint: Checkpoint, head: TaskHead) throws
    -> ModelComponent
  {
    let sigmoid = ScoreCalibration.Curve(slope: 1, intercept: 0, knee: 0, steepening: 1)
    let calibration: ScoreCalibration =
      head.task == .severalLabels
      ? .independent(curve: sigmoid, thresholds: head.labels.map { _ in 0.5 })
      : .softmax(sharpness: 1, growth: 0)
    return TextClassifier.component(
      scorer: try checkpoint.textHead(over: encoder, labelCount: head.labels.count), calibration: calibration,
      threshold: nil)
  }
}
