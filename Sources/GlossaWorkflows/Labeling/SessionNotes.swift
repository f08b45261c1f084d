/// What a labelling session must remember that is no example. It is kept in a hidden file beside the answers.
struct SessionNotes: Equatable {
  /// The labels in the order of their keys, used or not.
  var labels: [String] = []
  /// The fingerprints of the texts that were skipped.
  var skipped: Set<String> = []

  static func path(beside answers: String) -> String {
    let url = URL(filePath: answers).resolvingSymlinksInPath()
    return url.deletingLastPathComponent().appending(path: ".\(url.lastPathComponent).session").path
  }

  static func fingerprint(of text: String) -> String {
    var hasher = ContentHasher()
    hasher.combine(text)
    return hasher.fingerprint
  }

  init() {}

  /// No file holds no notes.
  init(path: String) throws {
    guard FileStamp(path: path) != nil else { return }
    let json = try? JSONValue(parsing: Array(MappedFile.bytes(at: path, copying: true)))
    guard let labels = json?["labels"]?.array, let skipped = json?["skipped"]?.array else {
      throw GlossaError(
        "these notes of a labelling session are damaged",
        remedy: "Remove the file. It holds no answers, only the skipped texts and the labels' order.",
        file: path)
    }
    self.labels = labels.compactMap(\.string)
    self.skipped = Set(skipped.compactMap(\.string))
  }

  func write(to path: String) throws {
    let json: JSONValue = ["labels": JSONValue(labels), "skipped": JSONValue(skipped.sorted())]
    try AtomicFile.write(json.bytes(), to: path)
  }
}
