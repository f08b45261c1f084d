import Glossa

/// Decodes Parquet with the `duckdb` program.
///
/// The file is the program's standard input, and the queries are constants. So a file's name can never be
/// taken for SQL, a glob or an address.
struct DuckDB {
  private static let settings = "SET autoinstall_known_extensions = false; "
  private static let output = " TO '/dev/stdout' (FORMAT json, USE_TMP_FILE false)"
  private static let rowsQuery = "COPY (FROM read_parquet('/dev/stdin'))"
  private static let metadataQuery =
    "COPY (SELECT decode(value) AS value FROM parquet_kv_metadata('/dev/stdin') WHERE key = 'huggingface')"

  let program: String

  func table(in file: DataFile, bytes: any ByteSource) throws -> ParquetTable {
    let input = try SeekableFile(file, bytes: bytes)
    let answer = try run(Self.metadataQuery, on: input).readToEnd()
    let metadata = (try? JSONValue(parsing: answer))?["value"]?.string.flatMap { try? JSONValue(parsing: $0) }
    return ParquetTable(rows: try run(Self.rowsQuery, on: input), metadata: metadata)
  }

  private func run(_ query: String, on input: SeekableFile) throws -> DuckDBOutput {
    let descriptor = open(input.path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw GlossaError.cannot("read", input.name) }
    defer { close(descriptor) }
    // The empty start-up file keeps the user's ~/.duckdbrc from changing the output.
    let arguments = [
      program, "-init", "/dev/null", "-batch", "-bail", "-c", Self.settings + query + Self.output,
    ]
    do {
      return DuckDBOutput(try ChildProcess(arguments, inputFile: descriptor), input: input)
    } catch let error as GlossaError {
      throw GlossaError(
        "reading Parquet takes the program \(program.quoted()), but Glossa \(error.problem)",
        remedy:
          "Install it with `pip install duckdb-cli`, `conda install -c conda-forge duckdb-cli` or `brew install duckdb`, or convert the file to JSON Lines.",
        file: input.name, kind: .system)
    }
  }
}
