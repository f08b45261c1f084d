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

/// Rewrites `NaN` and `Infinity`, which JSON lacks, in a stream of it. pandas writes a missing number as NaN.
private struct NonFiniteNumbers {
  private var isInString = false
  private var isEscaped = false
  private var isInConstant = false

  mutating func copy(_ bytes: ArraySlice<UInt8>, to block: inout [UInt8]) {
    for byte in bytes {
      if isInString {
        isInString = isEscaped || byte != UInt8(ascii: "\"")
        isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
      } else if isInConstant, !",]} \n".utf8.contains(byte) {
        continue
      } else {
        isInString = byte == UInt8(ascii: "\"")
        isInConstant = byte == UInt8(ascii: "N") || byte == UInt8(ascii: "I")
      }
      if isInConstant {
        block += (byte == UInt8(ascii: "N") ? "null" : "1e999").utf8
      } else {
        block.append(byte)
      }
    }
  }
}
