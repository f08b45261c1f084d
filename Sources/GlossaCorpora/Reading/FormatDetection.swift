import Glossa

extension TextSource {
  /// A reader for this text, in the format that the options name or that the text shows.
  func reader(context: ReadingContext) throws -> any RowReader {
    if context.options.format != .lines { dropCodeFence() }
    let options = context.options
    let isEmpty = isComplete && unread.allSatisfy(\.isBlank)
    // A table's cells and JSON's strings can hold inline spans too.
    let detected = options.format.flatMap { $0 == .inline ? nil : $0 } ?? detectFormat(context: context)
    switch isEmpty ? .lines : detected {
    case .jsonLines:
      return try JSONLinesReader(self, context: context)
    case .json, .watson, .alexa, .lex:
      let document = try JSONDocument(self)
      if let export = try AssistantExport(document, context: context) {
        return try export.reader(context: context)
      }
      return try JSONRows.reader(for: document, details: encodingTitle.map { [$0] } ?? [], context: context)
    case .csv, .tsv:
      return try TableReader(DelimitedText(self, options: options), file: name, context: context)
    case .conll:
      return try CoNLLReader(self, context: context)
    case .conllu:
      return try CoNLLUReader(self, context: context)
    case .fastText, .inline, .lines:
      return LineReader(self, format: options.format == .inline ? .inline : detected, context: context)
    case .xlsx, .folders, .dialogflow:
      throw GlossaError(
        "this is a text file, not \(detected.title)", remedy: "Leave out --format.", file: name)
    }
  }

  /// The content decides where it is plain, since files are often misnamed. The name decides the rest.
  private func detectFormat(context: ReadingContext) -> DataFormat {
    let promised = DataFormat(fileName: name)
    if looksLikeJSON(promised: promised) {
      let isSingle = isComplete && peekLines(limit: 1000).lines.count { !isBlank($0) } == 1
      let isDocument =
        unread.first { !$0.isBlank } == UInt8(ascii: "[") || promised != .jsonLines
        || isSingle && !context.options.skipsBadRows
      return JSONLinesReader.matches(self) || !isDocument && !isIndentedJSON ? .jsonLines : .json
    }
    let all = peekLines(limit: 300).lines
    let lines = all.filter { !isBlank($0) }.map { buffer[$0.range].prefix(4000).text }
    let breakCount = zip(all, all.dropFirst()).count { isBlank($0) && !isBlank($1) }
    let options = context.options
    let isTable = promised == .csv || promised == .tsv
    if options.delimiter != nil || options.quoting != nil { return .csv }
    if promised == .conllu || CoNLLUReader.matches(lines) { return .conllu }
    if promised == .conll { return .conll }
    if promised == .fastText || LineReader.looksLikeFastText(lines) { return .fastText }
    let markedShare = lines.share(where: InlineSpans.isMarked)
    if markedShare == 0, CoNLLReader.matches(lines, breakCount: breakCount, purpose: context.purpose),
      !isTable || breakCount > 0
    {
      return .conll
    }
    if isTable || !options.textColumns.isEmpty || options.labelColumn != nil || options.hasHeader != nil {
      return .csv
    }
    let evidence = DelimiterEvidence.best(in: self, options: options)
    let isLabeled =
      context.purpose == .examples(.labeledText)
      || context.purpose == .inspection && evidence.recurrence >= 0.3
    if evidence.showsTable(isExpected: isLabeled && markedShare == 0) { return .csv }
    if context.purpose == .examples(.taggedSentence) {
      return unread.position(of: "](") == nil ? .lines : .inline
    }
    return markedShare >= InlineSpans.tellingShare || markedShare > 0 && context.purpose == .inspection
      ? .inline : .lines
  }

  /// Whether the text opens as JSON does. A sentence such as "[laughs] no" opens with a bracket too.
  private func looksLikeJSON(promised: DataFormat?) -> Bool {
    if promised == .json || promised == .jsonLines { return true }
    let start = unread.lazy.filter { !$0.isBlank }.prefix(2).map { $0 }
    guard ["{\"", "{}", "[{", "[[", "[\"", "[]"].contains(Array(start).text) else { return false }
    guard let line = peekLines(limit: 50).lines.first(where: { !isBlank($0) }).map({ buffer[$0.range] })
    else { return true }
    if line.count(where: { !$0.isBlank }) == 1 || (try? JSONValue(parsing: line)) != nil { return true }
    return promised == nil && line.position(of: "](") == nil
      && (line.position(of: "\":") != nil || line.last == UInt8(ascii: ","))
      || line.count == 2
  }

  /// Whether the first line is a lone brace, as when one object is spread over many lines.
  private var isIndentedJSON: Bool {
    peekLines(limit: 1).lines.first.map { buffer[$0.range].text.trimmed == "{" } ?? false
  }
}
