import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaCorpora

typealias Configure = (inout ReadingOptions) -> Void

func options(_ configure: Configure) -> ReadingOptions {
  var options = ReadingOptions()
  configure(&options)
  return options
}

/// Writes files into a fresh folder, and calls `body` with the only file, or with the folder if there are several.
func withFiles<Result>(_ files: [String: [UInt8]], _ body: (URL) throws -> Result) throws -> Result {
  let folder = try TemporaryFolder()
  let urls = try files.map { try folder.write($0, bytes: $1) }
  return try withExtendedLifetime(folder) { try body(urls.count == 1 ? urls[0] : folder.url) }
}

func texts(bytes: [UInt8], as name: String, _ configure: Configure = { _ in }) throws -> Corpus<LabeledText> {
  try withFiles([name: bytes]) { try Corpus(contentsOf: $0, options: options(configure)) }
}

func texts(_ contents: String, as name: String = "data.csv", _ configure: Configure = { _ in }) throws
  -> Corpus<LabeledText>
{
  try texts(bytes: Array(contents.utf8), as: name, configure)
}

func texts(files: [String: String], _ configure: Configure = { _ in }) throws -> Corpus<LabeledText> {
  try withFiles(files.mapValues { Array($0.utf8) }) {
    try Corpus(contentsOf: $0, options: options(configure))
  }
}

func sentences(_ contents: String, as name: String, _ configure: Configure = { _ in }) throws -> Corpus<
  TaggedSentence
> {
  try withFiles([name: Array(contents.utf8)]) { try Corpus(contentsOf: $0, options: options(configure)) }
}

func rows(_ contents: String, as name: String, _ configure: Configure = { _ in }) throws -> [DataRow] {
  try withFiles([name: Array(contents.utf8)]) { url in
    let stream = try RowStream(contentsOf: url, options: options(configure))
    var rows: [DataRow] = []
    while let batch = try stream.nextBatch() { rows += batch }
    return rows
  }
}

/// Expects `body` to throw a `GlossaError` whose message holds every fragment.
func expectError(
  _ fragments: String..., sourceLocation: SourceLocation = #_sourceLocation, when body: () throws -> some Any
) {
  let message =
    #expect(throws: GlossaError.self, sourceLocation: sourceLocation) { _ = try body() }?.description ?? ""
  for fragment in fragments { #expect(message.contains(fragment), sourceLocation: sourceLocation) }
}

extension Corpus {
  var warningKinds: [String] { warnings.map(\.kind) }
}

extension Corpus<LabeledText> {
  /// Each example as `label: text`.
  var pairs: [String] { map { "\($0.labels.joined(separator: "+")): \($0.text)" } }
}

extension Corpus<TaggedSentence> {
  /// Each sentence as `token/tag token/tag`, without the outside tag `O`.
  var marked: [String] {
    map { zip($0.tokens, $0.tags).map { $1 == "O" ? $0 : "\($0)/\($1)" }.joined(separator: " ") }
  }
}

/// Reads a file as `check` and `convert` do.
func dataset(_ contents: String, as name: String, _ configure: Configure = { _ in }) throws -> Dataset {
  try withFiles([name: Array(contents.utf8)]) { try Dataset(contentsOf: [$0], options: options(configure)) }
}

/// A line for each number from 0 up to `count`.
func lines(_ count: Int, _ line: (Int) -> String) -> String { (0..<count).map { line($0) + "\n" }.joined() }
