/// A format that is a folder, or an archive, of several files.
package struct FolderFormat: FormatDefinition {
  package let format: NamedFormat
  /// What the folder holds, or `nil` if it is not in this format.
  let contents: @Sendable (Folder, ReadingContext) throws -> FolderContents?

  package init(
    _ format: NamedFormat, contents: @escaping @Sendable (Folder, ReadingContext) throws -> FolderContents?
  ) {
    self.format = format
    self.contents = contents
  }
}

/// What there is to read in a folder or an archive.
package struct FolderContents {
  package var sources: [RowSource]
  /// The parts that the folder is split into, if any. The sources are those of the part that the options name.
  package var parts: [ReadingOptions.Part]

  package init(sources: [RowSource], parts: [ReadingOptions.Part] = []) {
    self.sources = sources
    self.parts = parts
  }
}

/// Something that rows can be read from, and that is opened only when its turn comes.
package struct RowSource {
  enum Content {
    case file(DataFile)
    case reader(() throws -> any RowReader)
  }

  /// The source as messages name it.
  let name: String
  /// The other files that its rows come from.
  var companions: [String] = []
  let content: Content
  /// How many archives inside the input stand around the source.
  var depth = 0
  /// Wraps the reader that comes of the source, for a folder that knows more of its files than they say.
  package var adapt: (any RowReader) throws -> any RowReader = { $0 }

  /// A file in whichever format it turns out to be.
  package init(_ file: DataFile) {
    name = file.path
    content = .file(file)
  }

  package init(name: String, companions: [String] = [], reader: @escaping () throws -> any RowReader) {
    self.name = name
    self.companions = companions
    content = .reader(reader)
  }
}
