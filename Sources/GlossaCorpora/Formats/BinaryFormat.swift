/// A format of files that hold no text, known by their first bytes.
package struct BinaryFormat: FormatDefinition {
  package let format: NamedFormat
  let matches: @Sendable (_ head: [UInt8]) -> Bool
  /// Makes a reader, given the file and all its bytes, which have been expanded if it is gzipped.
  let reader: @Sendable (DataFile, any ByteSource, ReadingContext) throws -> any RowReader

  package init(
    _ format: NamedFormat, matches: @escaping @Sendable (_ head: [UInt8]) -> Bool,
    reader: @escaping @Sendable (DataFile, any ByteSource, ReadingContext) throws -> any RowReader
  ) {
    self.format = format
    self.matches = matches
    self.reader = reader
  }
}
