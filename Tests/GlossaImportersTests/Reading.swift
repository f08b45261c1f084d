import Glossa
import GlossaImporters
import GlossaTestSupport
import Testing

func importing(duckDB: String = "duckdb") -> ReadingOptions {
  var options = ReadingOptions()
  options.addImporters(duckDB: duckDB)
  return options
}

/// Writes files into a fresh folder, and reads the only file, or the folder if there are several.
func read<Example>(_ files: [String: String], as type: Example.Type) throws -> Corpus<Example> {
  let folder = try TemporaryFolder()
  let urls = try files.map { try folder.write($0, $1) }
  return try withExtendedLifetime(folder) {
    try Corpus(contentsOf: urls.count == 1 ? urls[0] : folder.url, options: importing())
  }
}

/// Each example as `label: text`.
func pairs(_ files: [String: String]) throws -> [String] {
  try read(files, as: LabeledText.self).map { "\($0.labels.joined(separator: "+")): \($0.text)" }
}

/// The message of the error that `body` must throw.
func refusal(_ body: () throws -> some Any) -> String {
  #expect(throws: GlossaError.self) { _ = try body() }?.description ?? ""
}
