/// Writes the training and test splits that a ``TrainingRequest`` with the same fraction and seed makes.
public struct SplitRequest: Sendable {
  /// The data.
  public var input: DatasetInput
  /// The folder for the parts.
  public var output: String
  /// The share to test on.
  public var testFraction = 0.2
  /// The share to choose settings on.
  public var validationFraction = 0.0
  /// The seed of the shuffle.
  public var seed: UInt64 = 0
  /// The format to write.
  public var outputFormat = DataFormat.jsonLines
  /// Whether the columns that are neither text, label nor id are written too.
  public var keepsColumns = false

  /// Creates a request.
  public init(_ input: DatasetInput, output: String) {
    self.input = input
    self.output = output
  }

  /// Writes the parts, which replace those of an earlier split all together or not at all.
  @discardableResult
  public func run(in context: WorkflowContext = WorkflowContext()) throws -> SplitResult {
    guard testFraction > 0, validationFraction >= 0, testFraction + validationFraction < 1 else {
      throw GlossaError.badRequest(
        "the fractions must leave something to test on and something to train on",
        remedy: "Try \(setting: "testFraction", "0.2").")
    }
    var writer = DataWriter(format: outputFormat)
    let dataset = try input.read(for: &writer, keepingColumns: keepsColumns, in: context)
    let parts = try parts(of: dataset)
    try prepareFolder(for: parts)
    context.warn(try writer.write(together: parts.map { ($0.dataset.rows, $0.output) }))
    return SplitResult(format: outputFormat, parts: parts)
  }

  private func parts(of dataset: Dataset) throws -> [SplitResult.Part] {
    let first = dataset.split(testFraction: testFraction, seed: seed)
    var parts = [part(.training, first.training), part(.test, first.test)]
    if validationFraction > 0 {
      let second = first.training.split(testFraction: validationFraction / (1 - testFraction), seed: seed)
      parts = [part(.training, second.training), part(.validation, second.test), part(.test, first.test)]
    }
    if let empty = parts.first(where: \.dataset.rows.isEmpty) {
      throw GlossaError(
        "with \(dataset.size), nothing is left for \(empty.role.rawValue), since each label keeps a text to train on",
        remedy: "Add examples, or raise the fraction.", file: input.paths.first)
    }
    return parts
  }

  private func part(_ role: ReadingOptions.Part, _ dataset: Dataset) -> SplitResult.Part {
    let isPlain = outputFormat == .inline || outputFormat == .lines
    let ending = outputFormat == .folders ? "" : isPlain ? ".txt" : ".\(outputFormat.rawValue)"
    return SplitResult.Part(role: role, output: path(of: role.rawValue + ending), dataset: dataset)
  }

  private func path(of name: String) -> String { output + (output.hasSuffix("/") ? "" : "/") + name }

  /// Makes the folder. A part that an earlier split left there would be read along with the new ones, and overlap them.
  private func prepareFolder(for parts: [SplitResult.Part]) throws {
    let written = parts.map(\.output)
    let present = ((try? FileManager.default.contentsOfDirectory(atPath: output)) ?? []).sorted()
    let earlier = present.filter { ReadingOptions.Part(rawValue: String($0.prefix { $0 != "." })) != nil }
    if let stale = earlier.map(path).first(where: { !written.contains($0) }) {
      throw GlossaError(
        "this is part of another split", remedy: "Remove it, or choose another folder.", file: stale)
    }
    guard (try? FileManager.default.createDirectory(atPath: output, withIntermediateDirectories: true)) != nil
    else {
      throw GlossaError.cannot("write", output)
    }
    if outputFormat != .folders { try input.outputGuard.check(written) }
  }
}

/// The parts that some data was split into.
public struct SplitResult: WorkflowResult {
  /// One part that was written.
  public struct Part: Sendable {
    /// What it serves for.
    public let role: ReadingOptions.Part
    /// Its file or folder.
    public let output: String
    /// Its rows.
    public let dataset: Dataset
  }

  /// The format that was written.
  public let format: DataFormat
  /// The parts, the training part first.
  public let parts: [Part]

  /// The result as one line of JSON.
  public var json: String {
    var json: JSONValue = ["format": .string(format.rawValue)]
    for part in parts {
      json[part.role.rawValue] = [
        "output": .string(part.output), "example_count": JSONValue(part.dataset.rows.count),
      ]
    }
    return json.text()
  }
}
