import Glossa

extension ReadingOptions {
  /// Lets these options read the formats that need an outside library or program: YAML and Parquet.
  ///
  /// ```swift
  /// var options = ReadingOptions()
  /// options.addImporters()
  /// let intents = try Corpus<LabeledText>(contentsOf: rasaProject, options: options)
  /// ```
  ///
  /// - Parameter duckDB: The program that decodes Parquet: its path, or a name to look up in `PATH`. It is
  ///   started only when a Parquet file is met.
  public mutating func addImporters(duckDB: String = "duckdb") {
    yamlParser = { try YAMLParser.documents(in: $0, file: $1) }
    importedFormats.append(BinaryFormat.parquet { try DuckDB(program: duckDB).table(in: $0, bytes: $1) })
  }
}
