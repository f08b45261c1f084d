/// Turns a text into a vector of numbers, so that texts of like meaning get like vectors.
///
/// An encoder is either a BERT-family network or a table of word vectors. `GlossaPretrained` makes one from
/// published files, and a trainer that is given one stores it in its model. It never changes, so any number
/// of threads can share it.
public struct TextEncoder: Sendable {
  /// The name that the encoder was published under, or that of its file or folder.
  public let name: String
  /// The commit that the encoder was downloaded from, if it was.
  public let revision: String?
  /// The licence that the encoder's publisher states, if one does. It also binds any model that holds it.
  public let license: String?

  package var embedder: any Embedder

  package init(_ embedder: some Embedder, name: String, revision: String? = nil, license: String? = nil) {
    self.embedder = embedder
    self.name = name
    self.revision = revision
    self.license = license
  }

  /// How many numbers a vector has.
  public var dimension: Int { embedder.dimension }

  /// The vector of a text of any length. A long text is read in windows, whose vectors are averaged.
  public func vector(for text: String) -> [Float] { Array(textVectors(for: [text]) { _, _ in }) }

  /// The vectors of many texts, in order, computed on every core.
  ///
  /// - Throws: `CancellationError` if `monitor` or the current task is cancelled.
  public func vectors(for texts: [String], monitor: ProgressMonitor = ProgressMonitor()) throws -> [[Float]] {
    let all = try textVectors(for: texts, report: Self.reporter(monitor))
    return texts.indices.map { Array(all.part($0 * dimension..<($0 + 1) * dimension).buffer) }
  }

  /// This encoder with weights of 8 bits. It takes half the space and runs faster, and its vectors differ a little.
  public func quantized() -> TextEncoder {
    var encoder = self
    encoder.embedder = embedder.quantized()
    return encoder
  }

  /// A warning if the encoder does not know most of the words of these texts, as when they are in another
  /// language. Only a sample of a long list is read.
  public func coverageWarning(for texts: [String]) -> String? {
    let step = 1 + texts.count / 2000
    let sample = stride(from: 0, to: texts.count, by: step).map {
      String(texts[$0].unicodeScalars.prefix(2000))
    }
    let coverage = embedder.coverage(of: sample)
    // A short text in the encoder's own language may well be mostly rare words.
    let leastShare = coverage.total < 200 ? 0.1 : 0.5
    guard coverage.total >= 20, Double(coverage.known) < leastShare * Double(coverage.total) else {
      return nil
    }
    let share = (Double(coverage.known) / Double(coverage.total)).asPercentage
    return "\(name) knows the words of only \(share) of this text, so its vectors will say little. "
      + "Choose an encoder for the text's language, such as paraphrase-multilingual-MiniLM-L12-v2."
  }
}

extension TextEncoder {
  /// How many layers the network has; none for a table of word vectors.
  package var layerCount: Int { embedder.layerCount }

  /// The tokenizer of a network; none for a table of word vectors.
  package var tokenizer: (any SubwordTokenizer)? { (embedder as? ContextualEmbedder)?.tokenizer }

  /// How many of the network's top layers have a fine-tuned copy beside them.
  package var tunedLayerCount: Int { (embedder as? ContextualEmbedder)?.network.branch.count ?? 0 }

  /// Whether it is a network in 8 bits, which may also have fewer pieces and layers than it was published with.
  package var isQuantized: Bool { (embedder as? ContextualEmbedder)?.network.isQuantized ?? false }

  /// This encoder without any fine-tuned layers.
  package var pretrained: TextEncoder {
    guard var contextual = embedder as? ContextualEmbedder else { return self }
    contextual.network.branch = []
    contextual.network.isBranchStacked = false
    var encoder = self
    encoder.embedder = contextual
    return encoder
  }

  /// This encoder without the layers above `count`: smaller and faster, where only lower layers are read.
  package func keepingLayers(_ count: Int) -> TextEncoder {
    var encoder = self
    encoder.embedder = embedder.keepingLayers(count)
    return encoder
  }

  /// A row of `dimension` numbers for each text.
  package func textVectors(for texts: [String], unitLength: Bool = false, report: EmbeddingReport) rethrows
    -> StoredArray<Float>
  {
    let rows = MatrixView(rowCount: texts.count, columnCount: dimension)
    try embedder.embed(texts: texts, into: rows, report: report)
    for index in texts.indices where unitLength { rows[index].scaleToUnitLength() }
    return rows.stored
  }

  /// How many of a text's words or word pieces the encoder has a vector for.
  func knownPieceCount(in text: String) -> Int { embedder.knownPieceCount(in: text) }

  /// A row for each word of each sentence, in order: its vector, in its context, after each of `layers`.
  ///
  /// A row has `layers.count * dimension` numbers. Layer 0 is the input, and one past `layerCount` reads as
  /// the last. A word that is spelled in several pieces gets their mean.
  package func wordVectors(
    for sentences: [[String]], layers: [Int] = [.max], report: EmbeddingReport
  ) rethrows -> StoredArray<Float> {
    let wordCount = sentences.reduce(0) { $0 + $1.count }
    let rows = MatrixView(rowCount: wordCount, columnCount: layers.count * dimension)
    let depths = layers.map { min(max(0, $0), layerCount) }
    try embedder.embed(words: sentences, layers: depths, into: rows, report: report)
    return rows.stored
  }

  /// A `report` that tells `monitor` and honours cancellation.
  package static func reporter(_ monitor: ProgressMonitor) -> EmbeddingReport {
    { try monitor.report("Embedding texts", $0, of: $1) }
  }
}

extension TextEncoder: StoredComponent {
  private static let kind = "encoder"

  private struct Settings: Codable {
    var name: String
    var revision: String?
    var license: String?
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    name = settings.name
    revision = settings.revision
    license = settings.license
    let child = try component.child(named: "embedder")
    embedder =
      child.kind == WordVectors.kind
      ? try WordVectors(component: child) : try ContextualEmbedder(component: child)
  }

  /// The first encoder in a component or in its parts, if there is one.
  package static func first(in component: ModelComponent) throws -> TextEncoder? {
    if component.kind == kind { return try TextEncoder(component: component) }
    for (_, child) in component.children.sorted(by: { $0.key < $1.key }) {
      if let encoder = try first(in: child) { return encoder }
    }
    return nil
  }

  /// A component with this encoder in the place of the one that it holds.
  package func replacingEncoder(in holder: ModelComponent) -> ModelComponent {
    guard holder.kind != Self.kind else { return component }
    var holder = holder
    holder.children = holder.children.mapValues(replacingEncoder(in:))
    return holder
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, settings: Settings(name: name, revision: revision, license: license),
      children: ["embedder": embedder.component])
  }
}

extension TextEncoder: CustomStringConvertible {
  /// The name, revision, size and licence, on one line.
  public var description: String {
    let source = name + (revision.map { "@" + $0.prefix(7) } ?? "")
    let tuning = tunedLayerCount > 0 ? " with \(tunedLayerCount.counted("fine-tuned layer"))" : ""
    let size =
      "\(layerCount.counted("pretrained layer")) and \(embedder.inventory.pieceCount.counted("piece"))"
    let reduction = isQuantized ? ", \(size) in 8 bits" : ""
    return
      "\(source)\(tuning)\(reduction), \(dimension.counted("dimension")), licence \(license ?? "not stated")"
  }

  package var json: JSONValue {
    [
      "name": JSONValue(name), "revision": JSONValue(revision), "license": JSONValue(license),
      "dimension": JSONValue(dimension), "quantized": JSONValue(isQuantized),
      "layer_count": JSONValue(layerCount), "tuned_layer_count": JSONValue(tunedLayerCount),
      "piece_count": JSONValue(embedder.inventory.pieceCount),
    ]
  }
}
