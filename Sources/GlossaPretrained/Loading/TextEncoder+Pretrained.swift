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
  ///   - url: A folder with `config.json`, `model.safetensors` and a WordPiece vocabulary; a text file of
  ///     word2vec or GloVe vectors; or a Glossa model that holds an encoder.
  ///   - monitor: Hears how reading goes.
  /// - Throws: `GlossaError` if the files are missing or damaged, or describe a network that Glossa lacks.
  public init(contentsOf url: URL, monitor: ProgressMonitor = ProgressMonitor()) throws {
    var status = stat()
    if stat(url.path, &status) == 0, status.st_mode & S_IFMT == S_IFDIR {
      try self.init(source: ModelFolder(url: url), monitor: monitor)
      return
    }
    let path = url.relativePath
    let bytes = try MappedFile.bytes(at: path)
    if ModelFile.isModel(bytes) {
      try self.init(heldBy: ModelFile(bytes: bytes, path: path))
    } else {
      let vectors = try WordVectorFile(bytes, path: path).read(monitor: monitor)
      self.init(vectors, name: url.lastPathComponent)
    }
  }

  init(pretrained nameOrPath: String, hub: HubSettings, monitor: ProgressMonitor = ProgressMonitor()) throws {
    let fileEndings = [".txt", ".vec", ".bin", ".gz", ".zip", ".glossa", ".safetensors"]
    guard access(nameOrPath, F_OK) != 0, !fileEndings.contains(where: nameOrPath.hasSuffix),
      let name = HubName(nameOrPath)
    else {
      guard access(nameOrPath, F_OK) == 0 else {
        throw GlossaError(
          "there is no encoder at \(nameOrPath.quoted(limit: 200))",
          remedy: "Give the path of a folder or file, or a name such as \(Self.defaultName).", kind: .model)
      }
      try self.init(contentsOf: URL(filePath: nameOrPath), monitor: monitor)
      return
    }
    try self.init(source: HubSnapshot(name, settings: hub, monitor: monitor), monitor: monitor)
  }

  /// Reads the small files first, so that a model that cannot be run is refused before its weights come.
  private init(source: some ModelSource, monitor: ProgressMonitor) throws {
    let architecture = try Architecture(in: source)
    let sentences = try SentenceSettings(in: source)
    let tokenizer = try WordPieceTokenizer(in: source)
    let card = try ModelCard(in: source)
    let path = try source.pathOfWeights()
    let checkpoint = Checkpoint(try Safetensors(path: path), architecture: architecture)
    let embedder = ContextualEmbedder(
      tokenizer: tokenizer,
      network: try checkpoint.network(longest: sentences.maximumLength, monitor: monitor),
      pooling: sentences.pooling, unitLength: sentences.unitLength)
    guard let checked = try? ContextualEmbedder(component: embedder.component) else {
      throw GlossaError.damagedDownload("its vocabulary, configuration and weights do not fit", file: path)
    }
    self.init(checked, name: source.name, revision: source.revision, license: card.license)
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
