import Glossa

/// Reads a sentence a line, with a tag on each word.
final class TaggedWordsReader: RowReader {
  let detection: Detection
  private let source: TextSource
  private let form: TaggedWords

  init(_ source: TextSource, context: ReadingContext) throws {
    let lines = TextSample(source, context: context).lines
    self.source = source
    var form = TaggedWords.detected(in: lines) ?? TaggedWords(separator: "|", words: lines.flatMap(\.words))
    if let given = context.options.tagColumn {
      let names = (2...form.tagCount + 1).map(String.init)
      guard let index = names.firstIndex(of: given) else {
        throw GlossaError(
          "there is no column \(given.quoted())",
          remedy: "Give \(setting: "tagColumn") \(names.listed(conjunction: "or")).", file: source.name)
      }
      form.tagIndex = index
    }
    self.form = form
    detection = Detection(
      format: .taggedWords, details: [form.title, source.encodingTitle].compactMap { $0 }, hasTags: true,
      hasTokens: true)
  }

  func nextBatch() throws -> [DataRow]? {
    try source.nextLines()?.filter { !source.isBlank($0) }.mapInParallel { line in
      var row = DataRow(text: source.buffer[line.range].text, location: source.location(of: line))
      form.parse(&row)
      row.fields = [.init("text", .string(row.text))]
      return row
    }
  }
}

extension NamedFormat {
  static let taggedWords = NamedFormat("tagged-words", title: "tagged words")
}

extension TextFormat {
  static let taggedWords = TextFormat(.taggedWords) { sample in
    ([nil, .conll, .tsv].contains(sample.promised)) && sample.context.options.delimiter == nil
      && TaggedWords.detected(in: sample.lines) != nil
  } reader: {
    try TaggedWordsReader($0, context: $1)
  }
}
