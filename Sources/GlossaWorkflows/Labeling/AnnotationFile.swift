/// The contents of a file of answers: JSON Lines, with a text and its labels or spans on each line.
struct AnnotationFile {
  struct Entry: Sendable {
    let text: String
    let annotation: Annotation
    /// Where its line stands in the file, with the line's end.
    var bytes = 0..<0
  }

  var entries: [Entry] = []
  /// "labels" if the file's lines use that key, since a reader takes only one.
  private(set) var labelKey = "label"
  /// A last line that was cut short, as by a power cut.
  private(set) var unfinishedLine: ArraySlice<UInt8>?

  init() {}

  init(_ bytes: [UInt8], kind: ExampleKind, path: String) throws {
    let start = bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0
    let lines = bytes[start...].split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    for (index, line) in lines.enumerated() where line.contains(where: { $0 > UInt8(ascii: " ") }) {
      do {
        try read(line, isEnded: line.endIndex < bytes.count, kind: kind)
      } catch let error as GlossaError {
        let remedy: Message =
          "Correct that line, check \(setting: "kind"), or choose another \(setting: "output"). Nothing was changed."
        throw GlossaError(
          "this is no answer for a \(kind.modelName): \(error.problem)", remedy: remedy, file: path,
          line: index + 1)
      }
    }
  }

  private mutating func read(_ line: ArraySlice<UInt8>, isEnded: Bool, kind: ExampleKind) throws {
    let json: JSONValue
    do {
      json = try JSONValue(parsing: line)
    } catch {
      // A line that has its last brace was not cut short, but mistyped.
      let isOurs = [#"{"text":"#, #"{"id":"#].contains { zip($0.utf8, line).allSatisfy(==) }
      let isClosed = line.last { $0 > UInt8(ascii: " ") } == UInt8(ascii: "}")
      guard isOurs, !isEnded, !isClosed else { throw error }
      unfinishedLine = line
      return
    }
    guard let text = json["text"]?.string else { throw GlossaError(#"it has no "text""#) }
    if json["label"] == nil, json["labels"] != nil { labelKey = "labels" }
    let annotation = try Annotation(json: json, text: text, kind: kind)
    entries.append(
      Entry(text: text, annotation: annotation, bytes: line.startIndex..<line.endIndex + (isEnded ? 1 : 0)))
  }

  /// The line that holds an answer, without its end.
  func line(for row: LabeledText, _ annotation: Annotation, kind: ExampleKind) -> [UInt8] {
    var json: JSONValue = [:]
    json["id"] = row.id.map(JSONValue.string)
    json["text"] = .string(row.text)
    for member in annotation.members(on: row.text, kind: kind, labelKey: labelKey) {
      json[member.key] = member.value
    }
    json["group"] = row.group.map(JSONValue.string)
    return json.bytes()
  }
}

extension ExampleKind {
  /// The kind of model that learns from such examples.
  package var modelName: String { self == .taggedSentence ? "tagger" : "classifier" }
}
