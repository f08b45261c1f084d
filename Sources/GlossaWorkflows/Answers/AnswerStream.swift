/// The answers to an input of any size, batch by batch and in order.
///
/// ```swift
/// let answers = try PredictionRequest(model: "Sentiment.glossa", input: .data("reviews.csv")).answers()
/// while let batch = try answers.nextBatch() {
///   for answer in batch { print(answer.json) }
/// }
/// ```
public final class AnswerStream<Answer: Sendable> {
  /// Some rows, and the way to answer any run of them on the calling thread.
  struct Batch {
    let rows: [DataRow]
    let answers: (Range<Int>) -> [Answer]
  }

  private let source: TextRows
  private let answerColumns: [String]
  private let next: () throws -> Batch?
  private let encoding: AnswerEncoding<Answer>
  private let spelling: Message.Spelling
  /// Whether every row of the source is answered, damaged ones too, rather than a choice of them in one batch.
  var answersEveryRow = true

  /// The rows that one thread answers and writes out at a time.
  private static var blockSize: Int { 64 }

  /// - Parameter answerColumns: The names of the cells that each answer adds to a table.
  init(_ source: TextRows, answerColumns: [String], next: @escaping () throws -> Batch?)
  where Answer: EncodableAnswer {
    self.source = source
    self.answerColumns = answerColumns
    self.next = next
    encoding = AnswerEncoding()
    spelling = source.context.spelling
  }

  /// Answers every row of `source`. `answers` is called from several threads at once.
  convenience init(
    _ source: TextRows, answerColumns: [String],
    answers: @escaping @Sendable (ArraySlice<DataRow>) -> [Answer]
  ) where Answer: EncodableAnswer {
    self.init(source, answerColumns: answerColumns) {
      try source.nextBatch().map { rows in Batch(rows: rows) { answers(rows[$0]) } }
    }
  }

  /// The next answers, of which there is at least one, or `nil` at the end.
  public func nextBatch() throws -> [RowAnswer<Answer>]? { try next().map(answers(in:)) }

  /// Sends what `render` makes of each answer. Blocks of rows are answered and rendered on every core.
  func write(to sink: @escaping Destination.Sink, rendering render: (RowAnswer<Answer>, AnswerBuffer) -> Void)
    throws
  {
    let output = AnswerBuffer(outlet: sink)
    while let batch = try next() {
      if batch.rows.contains(where: \.isLong) {
        // Row by row, so that each answer is sent as it grows.
        for row in batch.rows.indices { render(answers(in: batch, at: row..<row + 1)[0], output) }
      } else {
        let blocks = Parallel.mapBlocks(of: batch.rows.count, size: Self.blockSize) { block in
          let buffer = AnswerBuffer()
          for answer in answers(in: batch, at: block) { render(answer, buffer) }
          return buffer.bytes
        }
        for block in blocks {
          output.bytes += block
          output.drainIfFull()
        }
      }
      try output.flush()
    }
  }

  /// Sends the input's table back, with the answers as new columns.
  func writeTable(to sink: @escaping Destination.Sink, usesTabs: Bool) throws {
    let output = AnswerBuffer(outlet: sink)
    var table = AnswerTable(
      columns: answersEveryRow ? try source.allColumns() : source.columns, answerColumns: answerColumns,
      hasErrors: answersEveryRow && source.input.reading.skipsBadRows,
      writer: CSVWriter(usesTabs: usesTabs), output: output, context: source.context)
    while let batch = try next() {
      table.start(with: batch.rows)
      for answer in answers(in: batch) { table.write(answer) }
      try output.flush()
    }
    table.start(with: [])
    try output.flush()
  }

  private func answers(in batch: Batch) -> [RowAnswer<Answer>] {
    Parallel.mapBlocks(of: batch.rows.count, size: Self.blockSize) { answers(in: batch, at: $0) }.flatMap {
      $0
    }
  }

  private func answers(in batch: Batch, at block: Range<Int>) -> [RowAnswer<Answer>] {
    zip(batch.rows[block], batch.answers(block)).map { row, answer in
      RowAnswer(row: row, answer: answer, error: row.error?.message.spelled(by: spelling), encoding: encoding)
    }
  }
}
