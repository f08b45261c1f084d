/// What is said of one text, in the forms that programs read.
protocol EncodableAnswer: Sendable {
  /// Adds its members to the JSON object that is open in `json`.
  func addMembers(to json: AnswerBuffer)

  /// Hands over the cells that it adds to its row in a table: once, or once for each thing that it found.
  func forEachLine(_ body: ([String]) -> Void)
}

/// A row of the input, and its one answer.
public struct RowAnswer<Answer: Sendable>: WorkflowResult {
  /// The row.
  public let row: DataRow
  /// The answer. For a damaged row, it is the answer to an empty text.
  public let answer: Answer
  /// Why the row cannot be read. Such a row is seen only under `ReadingOptions.skipsBadRows`.
  public let error: String?

  let encoding: AnswerEncoding<Answer>

  /// The row's id if it has one, and then either its error or its answer, as one line of JSON.
  public var json: String {
    let buffer = AnswerBuffer()
    writeJSON(to: buffer)
    return String(decoding: buffer.bytes, as: UTF8.self)
  }

  func writeJSONLine(to buffer: AnswerBuffer) {
    writeJSON(to: buffer)
    buffer.bytes.append(UInt8(ascii: "\n"))
  }

  func writeJSON(to json: AnswerBuffer) {
    json.addObject {
      if let id = row.id { json.add("id", .string(id)) }
      if let error { json.add("error", .string(error)) } else { encoding.addMembers(answer, json) }
    }
  }
}

/// The requirements of ``EncodableAnswer`` as values, so that public types need not name that protocol.
struct AnswerEncoding<Answer>: Sendable {
  let addMembers: @Sendable (Answer, AnswerBuffer) -> Void
  let forEachLine: @Sendable (Answer, ([String]) -> Void) -> Void

  init() where Answer: EncodableAnswer {
    addMembers = { $0.addMembers(to: $1) }
    forEachLine = { $0.forEachLine($1) }
  }
}
