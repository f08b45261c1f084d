import Glossa

/// The JSON Lines that `duckdb` prints, block by block. Its failure is thrown where its output ends.
final class DuckDBOutput: ByteSource {
  private var process: ChildProcess?
  /// Kept, so that a copy lasts as long as the program reads it.
  private let input: SeekableFile
  private var numbers = NonFiniteNumbers()

  init(_ process: ChildProcess, input: SeekableFile) {
    self.process = process
    self.input = input
  }

  func read() throws -> [UInt8]? {
    var block: [UInt8] = []
    while let running = process, block.count < Self.blockSize {
      try Task.checkCancellation()
      if let bytes = running.readOutput() {
        numbers.copy(bytes, to: &block)
        continue
      }
      process = nil
      let (succeeded, errors) = running.finish()
      if !succeeded { throw failure(errors) }
    }
    return block.isEmpty ? nil : block
  }

  private func failure(_ errors: String) -> GlossaError {
    let lines = errors.split(whereSeparator: \.isNewline)
    let cause = (lines.first { $0.contains("Error") } ?? lines.last ?? "it gave no reason").replacing(
      "'/dev/stdin'", with: "it")
    return GlossaError(
      "duckdb cannot read it: \(cause.quoted(limit: 200))",
      remedy: "Check that the file was downloaded whole, and that duckdb is of version 1.0 or later.",
      file: input.name)
  }
}
