/// Turns a text classifier or a token tagger that was fine-tuned with Hugging Face's `transformers` into a model file.
public struct ImportRequest: Sendable {
  /// The model's name on the hub, or the path of its folder.
  public var source: String
  /// Where to write the model file.
  public var output: String
  /// What the model file should say of itself, beside its licence and source.
  public var metadata = MetadataChanges()
  /// The most bytes that the file may take. The encoder gets 8 bits, and then fewer pieces, to fit.
  public var maximumSize: Int?
  /// A file or folder of texts like those that the model will read, which decide the pieces that it keeps.
  public var texts: String?

  /// Creates a request.
  public init(source: String, output: String) {
    self.source = source
    self.output = output
  }

  /// Writes the model file, and describes it.
  @discardableResult
  public func run(in context: WorkflowContext = WorkflowContext()) throws -> ModelDescription {
    try OutputGuard(resources: [source, texts]).check(model: output)
    let sample = try sampleTexts(in: context)
    var file = try ModelFile(importing: source, monitor: context.monitor)
    metadata.apply(to: &file.metadata)
    if let maximumSize { try shrink(&file, to: maximumSize, texts: sample, in: context) }
    let description = try ModelDescription(file, featureCount: nil)
    try file.write(toPath: output)
    if file.metadata.license == nil {
      context.warn(
        "no_license", "\(source) states no licence. Find out its terms before you pass the model on.")
    }
    return description
  }

  private func sampleTexts(in context: WorkflowContext) throws -> [String] {
    guard let texts else { return [] }
    guard maximumSize != nil else {
      throw GlossaError.badRequest(
        "the texts only serve to shrink the model",
        remedy: "Add \(setting: "maximumSize"), or leave out \(setting: "texts").")
    }
    let rows = try TextInput.data(texts).open(in: context)
    var sample: [String] = []
    while let batch = try rows.nextBatch() { sample += batch.map(\.text) }
    return sample
  }

  private func shrink(_ file: inout ModelFile, to limit: Int, texts: [String], in context: WorkflowContext)
    throws
  {
    func pieceCount() throws -> Int? { try TextEncoder.first(in: file.root)?.embedder.inventory.pieceCount }
    let before = try pieceCount()
    for note in try file.shrinkEncoder(toFit: limit, texts: texts) { context.note(note) }
    guard try pieceCount() != before else { return }
    let advice: Message =
      texts.isEmpty ? " To keep those that your texts need, give \(setting: "texts")." : ""
    context.warn(
      "fewer_pieces",
      "The model never learned to do without the dropped pieces, so measure it with \(setting: "evaluate").\(advice)"
    )
  }
}
