/// The start of a text, by which its format is told.
///
/// The content decides where it is plain, since files are often misnamed. The name decides the rest.
package final class TextSample {
  package let source: TextSource
  package let context: ReadingContext

  init(_ source: TextSource, context: ReadingContext) {
    self.source = source
    self.context = context
  }

  /// The extension of the file's name, in lower case and without a final `.gz`.
  package var pathExtension: String { FileName(source.name).pathExtension }

  /// The format that the file's name promises, if any.
  var promised: DataFormat? { DataFormat(fileName: source.name) }

  var promisesTable: Bool { promised == .csv || promised == .tsv }

  /// The start of each of the first lines, without the blank ones.
  package private(set) lazy var lines: [String] = firstLines.filter { !source.isBlank($0) }.map {
    source.buffer[$0.range].prefix(4000).text
  }

  /// How often a blank line stands before one of ``lines``.
  var breakCount: Int {
    zip(firstLines, firstLines.dropFirst()).count { source.isBlank($0) && !source.isBlank($1) }
  }

  private lazy var firstLines = source.peekLines(limit: 300).lines
}
