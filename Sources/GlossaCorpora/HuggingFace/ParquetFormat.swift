import Glossa

extension NamedFormat {
  static let parquet = NamedFormat("parquet", title: "Parquet", extensions: ["parquet"])
}

/// A Parquet file, once something has decoded it.
package struct ParquetTable {
  /// Its rows, as JSON Lines.
  let rows: any ByteSource
  /// What Hugging Face keeps under the key `huggingface` of its metadata.
  let metadata: JSONValue?

  package init(rows: any ByteSource, metadata: JSONValue?) {
    self.rows = rows
    self.metadata = metadata
  }
}

extension BinaryFormat {
  /// Parquet, refused for want of a decoder.
  static let parquet = parquet { file, _ in
    throw GlossaError.needsImporters(for: "a Parquet file", file: file.path)
  }

  /// Parquet, as `decode` reads it from a file and all its bytes.
  package static func parquet(
    decodedBy decode: @escaping @Sendable (DataFile, any ByteSource) throws -> ParquetTable
  )
    -> BinaryFormat
  {
    BinaryFormat(.parquet) { head in
      // The mark is followed by a field of Thrift, which no text has there.
      head.starts(with: "PAR1".utf8)
        && head.dropFirst(4).first.map {
          !$0.isBlank && ($0 < 0x20 || head.suffix(4).elementsEqual("PAR1".utf8))
        } == true
    } reader: { file, bytes, context in
      let table = try decode(file, bytes)
      // Parquet is compressed, and its decoder does not read it through `bytes`.
      while try bytes.read() != nil {}
      let rows = BudgetedSource(table.rows, name: file.path, budget: context.budget)
      let reader = try JSONLines.reader(
        for: TextSource(rows, name: file.path, context: context), context: context)
      return RetitledReader(reader, as: .parquet, features: table.metadata?["info"]?["features"])
    }
  }

  /// What Git leaves in place of a large file, as in a clone of a data set that was made without Git LFS.
  static let parquetPointer = BinaryFormat(.parquet) { head in
    head.count < 1024 && head.starts(with: "version https://git-lfs".utf8)
  } reader: { file, _, _ in
    throw GlossaError(
      "this is a pointer of Git LFS, not the data itself", remedy: "Run `git lfs pull` in its folder.",
      file: file.path)
  }
}

/// Takes the bytes of another source from an input's allowance.
private final class BudgetedSource: ByteSource {
  private let source: any ByteSource
  private let name: String
  private let budget: ExpansionBudget

  init(_ source: any ByteSource, name: String, budget: ExpansionBudget) {
    self.source = source
    self.name = name
    self.budget = budget
  }

  func read() throws -> [UInt8]? {
    guard let block = try source.read() else { return nil }
    try budget.spend(block.count, on: name)
    return block
  }
}
