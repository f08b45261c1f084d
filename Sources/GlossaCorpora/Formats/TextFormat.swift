import Glossa

/// A format of text files.
package struct TextFormat: FormatDefinition {
  package let format: NamedFormat
  /// Whether the options can ask for this definition by its format's name.
  private let isNamable: Bool
  /// Whether a text is in this format. It is asked only if no format before it in the list has said so.
  let matches: @Sendable (TextSample) -> Bool
  let reader: @Sendable (TextSource, ReadingContext) throws -> any RowReader

  package init(
    _ format: NamedFormat, isNamable: Bool = true, matches: @escaping @Sendable (TextSample) -> Bool,
    reader: @escaping @Sendable (TextSource, ReadingContext) throws -> any RowReader
  ) {
    self.format = format
    self.isNamable = isNamable
    self.matches = matches
    self.reader = reader
  }

  /// Whether `name` stands for this format, or for one that is held in it, as an assistant's export is in JSON.
  fileprivate func isNamed(by name: NamedFormat?, in context: ReadingContext) -> Bool {
    isNamable && format == name || context.formats.contains { $0.format == name && $0.carrier == format }
  }
}

extension TextSource {
  /// A reader for this text, in the format that the options name or that the text shows.
  package func reader(context: ReadingContext) throws -> any RowReader {
    if context.options.format != .lines { dropCodeFence() }
    let definitions = context.formats.compactMap { $0 as? TextFormat }
    let sample = TextSample(self, context: context)
    // A table's cells and JSON's strings can hold inline spans too, so that name settles nothing yet.
    let named = context.options.namedFormat.flatMap { $0 == .inline ? nil : $0 }
    let isBlank = isComplete && unread.allSatisfy(\.isBlank)
    let wanted = isBlank ? .lines : named
    if let definition = definitions.first(where: {
      wanted == nil ? $0.matches(sample) : $0.isNamed(by: wanted, in: context)
    }) {
      return try definition.reader(self, context)
    }
    throw GlossaError(
      "this is a text file, not \(wanted?.title ?? "data")", remedy: "Leave out \(setting: "format").",
      file: name)
  }

}
