import Glossa
import GlossaCorpora

/// Writes mistakes as they are found, as CSV, TSV, JSON Lines or JSON.
///
/// The text and the truth stand under the names that a corpus gives them, so that a corrected file can be
/// trained on. Nothing appears at the destination until ``finish()``.
public final class MistakeFile {
  private enum Format {
    case table(CSVWriter)
    case jsonLines
    case jsonArray
  }

  private let format: Format
  private let file: AtomicFile
  private var buffer: [UInt8] = []

  /// How many rows have been written.
  public private(set) var count = 0

  /// Starts a file of mistakes on examples of `kind`, in the format that the extension of `url` names.
  public convenience init(url: URL, kind: ExampleKind) throws {
    try self.init(url: url, header: Self.header(answers: Self.answers(of: kind), ofChanges: false))
  }

  /// Starts a file of the examples that a new model fixes or breaks.
  public convenience init(ofChangesAt url: URL, kind: ExampleKind) throws {
    try self.init(url: url, header: Self.header(answers: Self.answers(of: kind), ofChanges: true))
  }

  /// Starts a file of mistakes, or of changes, on examples of any type.
  package convenience init(url: URL, of type: (some CorpusExample).Type, ofChanges: Bool = false) throws {
    let answers =
      type == Utterance.self ? ["label", "predicted_label", "predicted_text"] : Self.answers(of: type.kind)
    try self.init(url: url, header: Self.header(answers: answers, ofChanges: ofChanges))
  }

  private init(url: URL, header: [String]) throws {
    switch url.pathExtension.lowercased() {
    case "csv": format = .table(CSVWriter())
    case "tsv": format = .table(CSVWriter(usesTabs: true))
    case "jsonl", "ndjson": format = .jsonLines
    case "json": format = .jsonArray
    default:
      throw GlossaError(
        "cannot tell which format to write", remedy: "End its name in .csv, .tsv, .jsonl or .json.",
        file: url.relativePath, kind: .option)
    }
    file = try AtomicFile(path: url.relativePath)
    if case .table(let writer) = format { writer.append(header, to: &buffer) }
    if case .jsonArray = format { buffer.append(utf8: "[") }
  }

  /// Writes those of `examples` that are mistakes.
  public func append(_ examples: [JudgedExample]) throws {
    for example in examples where !example.isCorrect {
      try append(cells: example.tableRow, json: example.json)
    }
  }

  /// Writes a fixed or broken example.
  public func append(_ change: Comparison.Change) throws {
    try append(cells: change.new.tableRow + change.old.answerCells + [change.name], json: change.json)
  }

  /// Puts the file in place.
  public func finish() throws { try staged().commit() }

  /// Writes the file's end, and returns it to be put in place along with others.
  package func staged() throws -> AtomicFile {
    if case .jsonArray = format { buffer.append(utf8: "\n]\n") }
    try drain()
    return file
  }

  private func append(cells: @autoclosure () -> [String], json: @autoclosure () -> JSONValue) throws {
    switch format {
    case .table(let writer): writer.append(cells(), to: &buffer)
    case .jsonLines: buffer += json().bytes() + "\n".utf8
    case .jsonArray: buffer += (count == 0 ? "\n" : ",\n").utf8 + json().bytes()
    }
    count += 1
    if buffer.count >= 1 << 16 { try drain() }
  }

  private func drain() throws {
    try file.append(buffer)
    buffer.removeAll(keepingCapacity: true)
  }

  private static func answers(of kind: ExampleKind) -> [String] {
    kind == .labeledText ? ["label", "predicted_label"] : ["predicted_text", "missed", "spurious"]
  }

  private static func header(answers: [String], ofChanges: Bool) -> [String] {
    let old = answers.filter { $0.hasPrefix("predicted_") }.map { "old_" + $0 }
    return ["text"] + answers + ["probability", "id", "location"] + (ofChanges ? old + ["change"] : [])
  }
}

extension JudgedExample {
  fileprivate var tableRow: [String] {
    let answers =
      switch content {
      case .text: [slots?.truthCell ?? text, cell(of: actual)] + answerCells
      case .tokens: [truthCell] + answerCells + [truthSummary, answerSummary]
      }
    return answers + [probability?.fixed(4) ?? "", id ?? "", location?.description ?? ""]
  }

  /// The sentence with the true spans marked in it.
  private var truthCell: String { marking(markedSpans.truth) }

  /// The predicted labels, or the sentence with the predicted spans marked in it; for an utterance, both.
  fileprivate var answerCells: [String] {
    guard case .text = content else { return [marking(markedSpans.answer)] }
    return [cell(of: predicted)] + (slots?.answerCells ?? [])
  }

  /// The label as it is, or a JSON array where a text can have several.
  private func cell(of labels: [String]) -> String {
    answerKey == "label" ? labels.joined() : JSONValue(labels).text()
  }

  private func marking(_ spans: [TagSpan]) -> String {
    guard case .tokens(let tokens, _) = content else { return text }
    let starts = tokens.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.utf8.count + 1) }
    let marks = spans.map {
      MarkedSpan(range: starts[$0.tokens.lowerBound]..<starts[$0.tokens.upperBound] - 1, label: $0.label)
    }
    return InlineSpans.markup(text, spans: marks)
  }
}
