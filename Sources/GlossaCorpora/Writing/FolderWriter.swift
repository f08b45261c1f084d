import Glossa

/// Writes a folder for each label, with a numbered file for each text.
///
/// The folders are built beside their destination and then moved into place, so that a failure leaves nothing.
struct FolderWriter {
  let path: String

  func write(_ rows: [DataRow], log: WarningLog) throws {
    if let odd = rows.first(where: { $0.labels.count != 1 }) {
      throw odd.location.error(
        "this row has \(odd.labels.count.counted("label")), but labelled folders hold texts with one each",
        remedy: "Choose another format, such as jsonl or csv.")
    }
    if rows.contains(where: { $0.tags != nil || $0.spans != nil }) {
      log.add("lost_spans", "labelled folders cannot hold tags or spans")
    }
    if (try? FileManager.default.contentsOfDirectory(atPath: path))?.isEmpty == false {
      throw GlossaError(
        "this folder is not empty", remedy: "Name a new folder, or an empty one.", file: path, kind: .system)
    }
    let destination = URL(filePath: path).standardizedFileURL
    let draft = destination.deletingLastPathComponent().appending(path: ".glossa-\(UUID().uuidString)").path
    guard mkdir(draft, 0o777) == 0 else { throw GlossaError.cannot("write", path) }
    defer { try? FileManager.default.removeItem(atPath: draft) }
    try fill(draft, with: rows)
    guard rename(draft, destination.path) == 0 else { throw GlossaError.cannot("replace", path) }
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
