import Glossa

/// The examples of a corpus, batch by batch, for data that need not be in memory all at once.
///
/// Rows that lack a text, a label or tags are left out, and counted in ``warnings``.
public final class ExampleStream<Example: CorpusExample> {
  private let filter: ExampleFilter

  var rows: RowStream { filter.rows }

  /// Opens a file, a folder or an archive, and detects its format.
  public convenience init(contentsOf url: URL, options: ReadingOptions = ReadingOptions()) throws {
    try self.init(contentsOf: [url], options: options)
  }

  /// Opens several inputs, to be read one after another.
  public convenience init(contentsOf urls: [URL], options: ReadingOptions = ReadingOptions()) throws {
    try self.init(urls.map(Input.init), options: options)
  }

  init(_ inputs: [Input], options: ReadingOptions) throws {
    let purpose: Purpose = Example.self == Utterance.self ? .utterances : .examples(Example.kind)
    let context = ReadingContext(options: options, purpose: purpose, keepsFields: false)
    filter = ExampleFilter(
      try RowStream(inputs, context: context), kind: Example.kind, areUtterances: purpose == .utterances)
  }

  /// What was detected, in one line.
  public var summary: String { rows.summary }

  /// About how much of the current input has been read, from 0 to 1, where that can be told.
  public var fractionRead: Double? { rows.fractionRead }

  /// The warnings so far. They are complete once ``nextBatch()`` has returned `nil`.
  public var warnings: [DataWarning] { rows.warnings }

  /// The next examples, of which there is at least one, or `nil` at the end.
  ///
  /// - Throws: A `GlossaError` for a damaged row, for data of the other kind, and if there is no example at all.
  public func nextBatch() throws -> Corpus<Example>? {
    var corpus = Corpus<Example>([], locations: [], name: rows.name)
    return try readBatch(into: &corpus) ? corpus : nil
  }

  /// Adds the next examples to `corpus`. Returns `false` at the end.
  func readBatch(into corpus: inout Corpus<Example>) throws -> Bool {
    try filter.readBatch { corpus.append(Example($0), at: $0.location) }
  }
}
