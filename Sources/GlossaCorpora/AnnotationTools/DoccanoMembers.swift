import Glossa

/// doccano's export of a project with several members: a file for each, which holds every text.
///
/// A text that a member did not annotate has an empty list there, and would teach that it has no spans.
private enum DoccanoMembers {
  /// Whether the files are JSON Lines that all start with one text, and have a list for its answers.
  static func match(_ files: [DataFile], context: ReadingContext) -> Bool {
    guard files.count > 1, files.allSatisfy({ $0.name.hasSuffix(".jsonl") }) else { return false }
    func firstKey(of file: DataFile) -> [String]? {
      guard let head = try? file.open().read(),
        let record = try? JSONValue(parsing: head.prefix { $0 != .lineFeed }), !answers(of: record).isEmpty
      else { return nil }
      return key(of: record)
    }
    guard let first = firstKey(of: files[0]) else { return false }
    // Texts that no one has annotated may stand apart, in unknown.jsonl.
    let members = files.filter { $0.name != "unknown.jsonl" }
    return members.count > 1 && members.allSatisfy { firstKey(of: $0) == first }
  }

  /// Reads each text once, as the first member who annotated it did.
  static func reader(_ files: [DataFile], name: String, context: ReadingContext) throws -> any RowReader {
    var chosen: [(record: JSONValue, location: RowLocation)] = []
    var positions: [[String]: Int] = [:]
    for file in files {
      let document = try JSONDocument(file, context: context)
      for (index, record) in (document.root.array ?? [document.root]).enumerated() {
        let location = RowLocation(file: file.path, line: document.location(ofElement: index, at: []).line)
        guard let position = key(of: record).flatMap({ positions[$0] }) else {
          if let key = key(of: record) { positions[key] = chosen.count }
          chosen.append((record, location))
          continue
        }
        guard isAnnotated(record) else { continue }
        if isAnnotated(chosen[position].record) {
          context.log.count(.secondOpinion, at: location)
        } else {
          chosen[position] = (record, location)
        }
      }
    }
    let reader = try JSONRows.reader(
      for: JSONDocument(records: chosen, file: name), details: [], context: context)
    return RetitledReader(reader, as: .doccano, details: [files.count.counted("file")])
  }

  private static func key(of record: JSONValue) -> [String]? {
    guard let id = record["id"]?.scalarText, let text = (record["text"] ?? record["data"])?.string else {
      return nil
    }
    return [id, text]
  }

  private static func answers(of record: JSONValue) -> [[JSONValue]] {
    ["label", "labels", "entities", "cats"].compactMap { record[$0]?.array }
  }

  private static func isAnnotated(_ record: JSONValue) -> Bool {
    answers(of: record).contains { !$0.isEmpty }
  }
}

extension Concern {
  static let secondOpinion = Concern(
    "second_opinion", "annotation", "left out, since another member has annotated the same text")
}

extension NamedFormat {
  static let doccano = NamedFormat("doccano", title: "doccano project")
}

extension FolderFormat {
  static let doccano = FolderFormat(.doccano) { folder, context in
    guard DoccanoMembers.match(folder.files, context: context) else { return nil }
    let source = RowSource(name: folder.path) {
      try DoccanoMembers.reader(folder.files, name: folder.path, context: context)
    }
    return FolderContents(sources: [source])
  }
}
