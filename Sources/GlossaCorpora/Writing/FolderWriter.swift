import Glossa

/// Writes a folder for each label, with a numbered file for each text.
///
/// The folders are built beside their destination and then moved into place, so that a failure leaves nothing.
struct FolderWriter {
  private let path: String
  private let destination: String
  private let draft: String

  private init(path: String) {
    let url = URL(filePath: path).standardizedFileURL
    self.path = path
    destination = url.path
    draft = url.deletingLastPathComponent().appending(path: ".glossa-\(UUID().uuidString)").path
  }

  /// Writes each output's rows under its path, which is new or an empty folder: all of them or none.
  static func write(_ outputs: [(rows: [DataRow], path: String)], log: WarningLog) throws {
    let writers = outputs.map { FolderWriter(path: $0.path) }
    defer { for writer in writers { try? FileManager.default.removeItem(atPath: writer.draft) } }
    for (writer, output) in zip(writers, outputs) { try writer.writeDraft(of: output.rows, log: log) }
    for (index, writer) in writers.enumerated() where rename(writer.draft, writer.destination) != 0 {
      let error = GlossaError.cannot("replace", writer.path)
      for earlier in writers[..<index] { rename(earlier.destination, earlier.draft) }
      throw error
    }
  }

  private func writeDraft(of rows: [DataRow], log: WarningLog) throws {
    if let odd = rows.first(where: { $0.labels.count != 1 }) {
      throw odd.location.error(
        "this row has \(odd.labels.count.counted("label")), but labelled folders hold texts with one each",
        remedy: "Choose another format, such as jsonl or csv.")
    }
    if rows.contains(where: { $0.tags != nil || $0.spans != nil }) {
      log.add("lost_spans", "labelled folders cannot hold tags or spans")
    }
    if rows.contains(where: { $0.group != nil }) {
      log.add("lost_groups", "labelled folders cannot hold the rows' groups")
    }
    if (try? FileManager.default.contentsOfDirectory(atPath: path))?.isEmpty == false {
      throw GlossaError(
        "this folder is not empty", remedy: "Name a new folder, or an empty one.", file: path, kind: .system)
    }
    guard mkdir(draft, 0o777) == 0 else { throw GlossaError.cannot("write", path) }
    try fill(draft, with: rows)
  }

  private func fill(_ root: String, with rows: [DataRow]) throws {
    var folders: [String: String] = [:]
    let width = String(rows.count).count
    for (index, row) in rows.enumerated() {
      try Task.checkCancellation()
      let folder = folders[row.labels[0]] ?? FolderName.name(for: row.labels[0])
      if folders.updateValue(folder, forKey: row.labels[0]) == nil, mkdir("\(root)/\(folder)", 0o777) != 0 {
        throw GlossaError.cannot("write", "\(path)/\(folder)")
      }
      let number = String(index + 1)
      let name = "\(folder)/\(String(repeating: "0", count: width - number.count))\(number).txt"
      let descriptor = open("\(root)/\(name)", O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
      guard descriptor >= 0 else { throw GlossaError.cannot("write", "\(path)/\(name)") }
      defer { close(descriptor) }
      let failure = row.text.withBytes { writeAll(UnsafeRawBufferPointer($0), to: descriptor) }
      guard failure == 0 else { throw GlossaError.cannot("write", "\(path)/\(name)", code: failure) }
    }
  }
}
