/// Finds the rows that have any form of some words. Its answers are those rows alone, the best first.
public struct SearchRequest: AnswerRequest {
  /// The words to find. Those in quotation marks must stand in a row.
  public var query: String
  /// The texts.
  public var input: TextInput
  /// How many of the best rows to give. By default, all that match.
  public var top: Int?
  /// How each text's language is told.
  public var languages = LanguageSettings()

  /// Creates a request.
  public init(query: String, input: TextInput) {
    self.query = query
    self.input = input
  }

  /// None: the models are ready-made.
  public var resources: [String] { [] }

  /// Reads the whole input, and keeps the rows that match.
  public func answers(in context: WorkflowContext) throws -> AnswerStream<SearchHit> {
    let analyzer = try languages.analyzer(parts: .lemmas, markup: input.markup)
    var search = try LemmaSearch<(number: Int, data: DataRow)>(query: query, analyzer: analyzer)
    if let first = search.unreadOperators.first {
      context.warn(
        "search_operator",
        """
        \(first.quoted()) is no operator here. A query has only words, any of which may match in any of its forms, \
        and phrases between two quotation marks
        """)
    }
    let source = try input.open(in: context)
    while let rows = try source.nextBatch() {
      search.add(Array(zip((search.rowCount + 1)..., rows)), text: \.data.text)
    }
    let all = search.hits
    let summary = "The query matches \(all.count.grouped) of \(search.rowCount.counted("row"))."
    let hits = all.prefix(max(0, top ?? .max)).map {
      SearchHit(
        number: $0.row.number, language: $0.language, score: $0.score, ranges: $0.ranges, row: $0.row.data)
    }
    var pending = hits.isEmpty ? nil : AnswerStream.Batch(rows: hits.map(\.row)) { Array(hits[$0]) }
    let stream = AnswerStream<SearchHit>(source, answerColumns: ["language", "score"]) {
      if pending == nil { context.note("\(summary)") }
      return pending.take()
    }
    stream.answersEveryRow = false
    return stream
  }
}

/// How a row matches a query.
public struct SearchHit: Sendable {
  /// The row's place in the input, from 1.
  public let number: Int
  /// The row's language.
  public let language: String
  /// The higher, the better the match.
  public let score: Double
  /// Where the matching words stand in the row's text.
  public let ranges: [Range<String.Index>]

  let row: DataRow
}

extension SearchHit: EncodableAnswer {
  func addMembers(to json: AnswerBuffer) {
    var offsets = CodePointOffsets(in: row.text)
    json.add("row", JSONValue(number))
    json.add("text", JSONValue(row.text))
    json.add("language", JSONValue(language))
    json.add("score", JSONValue(score: score))
    json.add("matches", each: ranges) {
      JSONValue(piece: String(row.text.unicodeScalars[$0]), at: offsets.range($0))
    }
    json.add("columns", .object(row.fields))
  }

  func forEachLine(_ body: ([String]) -> Void) { body([language, score.fixed(4)]) }
}
