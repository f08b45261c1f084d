/// Any format that data is read in: one of ``DataFormat``, or one that only has a name, such as `arff`.
///
/// ``ReadingOptions/knownFormats`` lists them all.
public struct NamedFormat: Hashable, Sendable, CustomStringConvertible {
  /// The format's short name, such as `jsonl`.
  public let name: String

  /// The format's name in a sentence, such as "JSON Lines".
  public let title: String

  /// The extensions, in lower case, that mark a file in a folder as data in this format rather than as a text.
  let extensions: [String]

  package init(_ name: String, title: String, extensions: [String] = []) {
    self.name = name
    self.title = title
    self.extensions = extensions
  }

  /// Creates the named form of `format`.
  public init(_ format: DataFormat) { self.init(format.rawValue, title: format.title) }

  /// The same format as a ``DataFormat``, if it is one.
  public var dataFormat: DataFormat? { DataFormat(rawValue: name) }

  /// The short name.
  public var description: String { name }
}

extension NamedFormat {
  package static let jsonLines = NamedFormat(DataFormat.jsonLines)
  package static let json = NamedFormat(DataFormat.json)
  package static let csv = NamedFormat(DataFormat.csv)
  package static let tsv = NamedFormat(DataFormat.tsv)
  package static let xlsx = NamedFormat(DataFormat.xlsx)
  package static let fastText = NamedFormat(DataFormat.fastText)
  package static let conll = NamedFormat(DataFormat.conll)
  package static let conllu = NamedFormat(DataFormat.conllu)
  package static let inline = NamedFormat(DataFormat.inline)
  package static let lines = NamedFormat(DataFormat.lines)
  package static let folders = NamedFormat(DataFormat.folders)
  package static let watson = NamedFormat(DataFormat.watson)
  package static let dialogflow = NamedFormat(DataFormat.dialogflow)
  package static let alexa = NamedFormat(DataFormat.alexa)
  package static let lex = NamedFormat(DataFormat.lex)
}

/// How to recognize and read one format: a `TextFormat`, a `JSONFormat`, a `BinaryFormat` or a `FolderFormat`.
package protocol FormatDefinition: Sendable {
  var format: NamedFormat { get }

  /// The format whose files hold this one, and whose reader tells it from others.
  var carrier: NamedFormat? { get }
}

extension FormatDefinition {
  package var carrier: NamedFormat? { nil }
}
