import Glossa

/// Examples in memory, with the place that each came from.
///
/// ```swift
/// let reviews = try Corpus<LabeledText>(contentsOf: folder)
/// let (training, test) = reviews.split(testFraction: 0.2)
/// ```
public struct Corpus<Example: CorpusExample>: Sendable {
  /// The examples, in the order of their files.
  public private(set) var examples: [Example]

  /// Where each example stands. An example that came from memory has its position, counted from 1, as its line.
  public private(set) var locations: [RowLocation]

  /// What was guessed, changed or left out while reading.
  public internal(set) var warnings: [DataWarning] = []

  /// The format that was read, or the first one if there were several inputs.
  public private(set) var namedFormat: NamedFormat?

  /// The same format, if it is one of ``DataFormat``.
  public var format: DataFormat? { namedFormat?.dataFormat }

  /// The names of the columns that the text was read from, where they have names.
  public private(set) var textColumns: [String] = []

  /// The name of the column that the labels were read from, if any.
  public private(set) var labelColumn: String?

  /// The inputs, as messages name them.
  public private(set) var name = "examples"

  /// For utterances: the values that their export lists for its slots.
  package private(set) var slotValues: [SlotValue] = []

  /// What was detected, without the counts.
  private var origin: String?

  /// Creates a corpus of examples that are in memory already.
  public init(_ examples: [Example]) {
    self.examples = examples
    locations = examples.indices.map { RowLocation(file: "examples", line: $0 + 1) }
  }

  package init(_ examples: [Example], locations: [RowLocation], name: String, labelColumn: String? = nil) {
    self.examples = examples
    self.locations = locations
    self.name = name
    self.labelColumn = labelColumn
  }

  /// Reads a file, a folder or an archive, in whichever format it is.
  ///
  /// Of a folder that holds its own split, this reads the part that ``ReadingOptions/part`` names.
  /// ``CorpusSplits`` reads them all.
  public init(contentsOf url: URL, options: ReadingOptions = ReadingOptions()) throws {
    try self.init(contentsOf: [url], options: options)
  }

  /// Reads several inputs as one corpus.
  public init(contentsOf urls: [URL], options: ReadingOptions = ReadingOptions()) throws {
    try self.init(draining: ExampleStream(contentsOf: urls, options: options))
  }

  /// Sees each batch as it is read, with the share of its input that has been, and returns what to keep of it.
  package typealias Sieve = (_ batch: Corpus, _ fractionRead: Double?) throws -> Corpus

  /// Reads several inputs, and keeps what passes `sieve`.
  package init(contentsOf urls: [URL], options: ReadingOptions, through sieve: Sieve?) throws {
    try self.init(draining: ExampleStream(contentsOf: urls, options: options), through: sieve)
  }

  @_specialize(where Example == LabeledText)
  @_specialize(where Example == TaggedSentence)
  init(draining stream: ExampleStream<Example>, through sieve: Sieve? = nil) throws {
    self.init([])
    let rows = stream.rows
    rows.respellsLabels = true
    while sieve == nil, try stream.readBatch(into: &self) {}
    while let sieve, let batch = try stream.nextBatch() {
      let kept = try sieve(batch, stream.fractionRead)
      examples += kept.examples
      locations += kept.locations
    }
    if let respell = rows.finisher.respelling { examples = examples.map { Example(respell($0.row)) } }
    warnings = rows.warnings
    namedFormat = rows.namedFormat
    textColumns = rows.textColumns
    name = rows.name
    labelColumn = rows.detections.first?.detection.labelColumn
    origin = rows.summary
    slotValues = rows.detections.flatMap(\.detection.slotValues)
  }

  /// What was detected and how much was read, in one line.
  public var summary: String { summary(exampleCount: count) }

  /// The same, where more examples were read than were kept.
  package func summary(exampleCount count: Int) -> String {
    let (noun, answer) = Example.kind == .labeledText ? ("text", "label") : ("sentence", "tag")
    let counts = (self as? Corpus<Utterance>)?.counts
    return (origin.map { $0 + "; " } ?? "")
      + (counts ?? "\(count.counted(noun)), \(labelCounts.count.counted(answer))")
  }

  /// How often each label occurs or, in tagged sentences, each tag.
  public var labelCounts: [String: Int] {
    let answers = AnswerNumbers(examples)
    return Dictionary(uniqueKeysWithValues: zip(answers.names, answers.counts))
  }

  /// The examples at `indices`, in that order.
  public func subset(_ indices: some Collection<Int>) -> Corpus {
    var subset = self
    subset.examples = indices.map { examples[$0] }
    subset.locations = indices.map { locations[$0] }
    return subset
  }

  /// The same corpus, with each example changed.
  package func mapExamples<Other>(_ transform: (Example) -> Other) -> Corpus<Other> {
    var changed = Corpus<Other>(
      examples.map(transform), locations: locations, name: name, labelColumn: labelColumn)
    changed.warnings = warnings
    changed.namedFormat = namedFormat
    changed.textColumns = textColumns
    changed.slotValues = slotValues
    changed.origin = origin
    return changed
  }

  /// The same corpus, with each example changed by what is known of its position.
  package func updatingExamples(_ update: (Int, inout Example) -> Void) -> Corpus {
    var changed = self
    for index in indices { update(index, &changed.examples[index]) }
    return changed
  }

  /// Sets a share of the examples aside for testing, as ``Splitter`` does.
  public func split(testFraction: Double, seed: UInt64 = 0) -> (training: Corpus, test: Corpus) {
    let split = Splitter(examples, seed: seed).split(heldOutFraction: testFraction)
    return (subset(split.training), subset(split.heldOut))
  }

  /// The examples of both corpora. What was detected is the first one's.
  public static func + (first: Corpus, second: Corpus) -> Corpus {
    var both = first
    both.examples += second.examples
    both.locations += second.locations
    both.slotValues = (first.slotValues + second.slotValues).distinct
    both.warnings = (first.warnings + second.warnings).distinct
    return both
  }

  mutating func append(_ example: Example, at location: RowLocation) {
    examples.append(example)
    locations.append(location)
  }
}

extension Corpus: RandomAccessCollection {
  /// Always 0.
  @inlinable public var startIndex: Int { 0 }

  /// The number of examples.
  @inlinable public var endIndex: Int { examples.count }

  /// The example at `position`.
  @inlinable public subscript(position: Int) -> Example { examples[position] }
}
