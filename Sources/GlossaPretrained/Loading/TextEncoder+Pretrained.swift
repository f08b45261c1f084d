import Glossa

extension TextEncoder {
  /// Loads a published encoder by its name on Hugging Face's hub, or by the path of its folder or file.
  ///
  /// A name may end in `@REVISION`. What the hub's standard cache lacks is downloaded into it with `curl`,
  /// as `HF_HOME`, `HF_HUB_CACHE`, `HF_ENDPOINT`, `HF_TOKEN` and `HF_HUB_OFFLINE` direct. A path is read as
  /// ``init(contentsOf:monitor:)`` reads it.
  ///
  /// - Throws: `GlossaError` if the encoder cannot be found, downloaded or run, and `CancellationError` if
  ///   `monitor` is cancelled.
  public init(pretrained nameOrPath: String = defaultName, monitor: ProgressMonitor = ProgressMonitor())
    throws
  {
    try self.init(pretrained: nameOrPath, hub: HubSettings(), monitor: monitor)
  }

  /// Reads an encoder from this machine, with no network.
  ///
  /// - Parameters:
  ///   - url: A folder with `config.json`, `model.safetensors` and a tokenizer's files; a text file of
  ///     word2vec or GloVe vectors; or a Glossa model that holds an encoder.
  ///   - monitor: Hears how reading goes.
  /// - Throws: `GlossaError` if the files are missing or damaged, or describe a network that Glossa lacks.
  public init(contentsOf url: URL, monitor: ProgressMonitor = ProgressMonitor()) throws {
    try self.init(at: ModelLocation(url), hub: HubSettings(), monitor: monitor)
  }

  init(pretrained nameOrPath: String, hub: HubSettings, monitor: ProgressMonitor = ProgressMonitor()) throws {
    guard let location = ModelLocation(nameOrPath) else {
      throw GlossaError(
        "there is no encoder at \(nameOrPath.quoted(limit: 200))",
        remedy: "Give the path of a folder or file, or a name such as \(Self.defaultName).", kind: .model)
    }
    try self.init(at: location, hub: hub, monitor: monitor)
  }

  /// Whether the hub's cache has the weights of the model with this name.
  package static func isDownloaded(_ name: String) -> Bool {
    HubName(name).map { HubSnapshot.hasWeights(of: $0, settings: HubSettings()) } ?? false
  }

  private init(at location: ModelLocation, hub: HubSettings, monitor: ProgressMonitor) throws {
    switch location {
    case .hub(let name):
      try self.init(source: HubSnapshot(name, settings: hub, monitor: monitor), monitor: monitor)
    case .folder(let url): try self.init(source: ModelFolder(url: url), monitor: monitor)
    case .file(let url):
      let path = url.relativePath
      let bytes = try MappedFile.bytes(at: path)
      if ModelFile.isModel(bytes) {
        try self.init(heldBy: ModelFile(bytes: bytes, path: path))
      } else {
        self.init(try WordVectorFile(bytes, path: path).read(monitor: monitor), name: url.lastPathComponent)
      }
    }
  }

  private init(source: some ModelSource, monitor: ProgressMonitor) throws {
    let model = try PublishedModel(source)
    let sentences = try SentenceSettings(in: source)
    let network = try model.checkpoint().network(longest: sentences.maximumLength, monitor: monitor)
    self = try model.encoder(
      ContextualEmbedder(
        tokenizer: model.sentenceTokenizer, network: network, pooling: sentences.pooling,
        unitLength: sentences.unitLength))
  }

  private init(heldBy file: ModelFile) throws {
    guard let encoder = try file.load(kind: file.kind, Self.first(in:)) else {
      throw GlossaError(
        "this model holds no encoder",
        remedy: "Give a model that was trained with \(setting: "algorithm", "transfer").",
        file: file.path, kind: .model)
    }
    self = encoder
  }
}
