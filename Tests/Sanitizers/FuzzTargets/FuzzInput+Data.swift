import Glossa
import GlossaImporters
import GlossaTestSupport

extension FuzzInput {
  func readData(namedOneOf names: [String], in folder: TemporaryFolder) throws {
    try readData(at: folder.write(names[variant % names.count], bytes: bytes))
  }

  /// Reads data as `predict`, `train`, `check` and `convert` do.
  func readData(at url: URL) throws {
    try tolerating {
      let stream = try RowStream(contentsOf: url, options: options)
      while let rows = try stream.nextBatch() { try require(!rows.isEmpty, "a batch has rows") }
    }
    try tolerating { _ = CorpusAudit(try Corpus<LabeledText>(contentsOf: url, options: options)) }
    try tolerating {
      let sentences = try Corpus<TaggedSentence>(contentsOf: url, options: options)
      try require(sentences.allSatisfy { $0.tokens.count == $0.tags.count }, "every token has one tag")
      _ = CorpusAudit(sentences)
    }
    try tolerating { _ = try Corpus<Utterance>(contentsOf: url, options: options) }
    try tolerating {
      let rows = try Dataset(contentsOf: [url], options: options).rows
      let format = DataWriter.formats[bytes.count % DataWriter.formats.count]
      _ = try DataWriter(format: format).write(rows) { _ in }
    }
  }

  /// Rewrites the bytes as if `duckdb` had printed them, in two blocks.
  func checkDecodedRows() throws {
    var numbers = NonFiniteNumbers()
    var rewritten: [UInt8] = []
    numbers.copy(bytes.prefix(variant), to: &rewritten)
    numbers.copy(bytes.dropFirst(variant), to: &rewritten)
    guard (try? JSONValue(parsing: bytes)) != nil else { return }
    try require(rewritten == bytes, "sound JSON is left as it is")
  }

  private var options: ReadingOptions {
    var options = ReadingOptions()
    // Parquet is parsed by another program, which is not under test.
    options.addImporters(duckDB: "/nonexistent")
    options.skipsBadRows = variant & 8 != 0
    switch variant >> 4 {
    case 1: options.labelSeparator = ","
    case 2: options.hasHeader = false
    case 3: options.quoting = .single
    case 4: options.encoding = "utf-16"
    case 5: options.encoding = "shift_jis"
    case 6: options.offsetUnit = .utf8
    case 7: options.offsetUnit = .utf16
    case 8: (options.textColumns, options.labelColumn) = (["1"], "2")
    case 9: (options.tokenColumn, options.tagColumn) = ("1", "2")
    case 10: options.tagColumn = "lemma"
    case 11: options.format = .inline
    case 12: options.format = DataFormat.allCases[bytes.count % DataFormat.allCases.count]
    case 13: options.spanEnd = .inclusive
    case 14: options.namedFormat = options.knownFormats[bytes.count % options.knownFormats.count]
    default: break
    }
    return options
  }
}
