/// Knows every file that a workflow reads, and refuses, before any work is done, an output that would lose data.
struct OutputGuard {
  /// Files, folders and archives of data, where `-` is standard input.
  var data: [String?] = []
  /// How `data` is read, which decides the files that count in a folder.
  var reading = ReadingOptions()
  /// Whatever else is read: models, lists of words, and encoders' files and folders.
  var resources: [String?] = []

  /// Throws if an output cannot be written, or would replace an input or another output.
  ///
  /// - Parameters:
  ///   - files: The outputs that are not models.
  ///   - model: Where a model will be written. It may replace only another model.
  func check(_ files: [String?] = [], model: String? = nil) throws {
    let outputs = ([model] + files).compactMap { $0 }
    let companions: [String?] = data.map { $0.flatMap(RowStream.companion(ofFile:)) }
    let inputs = Set((data + companions + resources).compactMap { $0.flatMap(FileIdentity.init) })
    var taken: Set<String> = []
    for output in outputs {
      let identity = output == "-" ? nil : FileIdentity(path: output)
      let isRead = identity.map { inputs.contains($0) || (output != model && isInAFolder($0)) } ?? false
      guard !isRead, taken.insert(Self.resolved(output)).inserted || !Self.holdsData(output) else {
        throw GlossaError.badRequest(
          "\(output) would replace a file that this command uses", remedy: "Choose another name.")
      }
      try AtomicFile.checkWritable(output)
      if output == model, identity != nil { try Self.checkIsModel(output) }
    }
  }

  private func isInAFolder(_ file: FileIdentity) -> Bool {
    let corpora = data.compactMap { $0 }.filter(Self.isFolder).lazy.flatMap {
      RowStream.files(inFolder: $0, options: reading)
    }
    let others = resources.compactMap { $0 }.filter(Self.isFolder).lazy.flatMap { folder in
      ((try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? []).map { folder + "/" + $0 }
    }
    return corpora.contains { FileIdentity(path: $0) == file }
      || others.contains { FileIdentity(path: $0) == file }
  }

  /// An empty file, such as `mktemp` makes, has nothing to lose.
  private static func checkIsModel(_ path: String) throws {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw GlossaError.cannot("read", path) }
    defer { close(descriptor) }
    var head = [UInt8](repeating: 0, count: 64)
    let count = read(descriptor, &head, head.count)
    guard count != 0, !ModelFile.isModel(head.prefix(max(0, count))) else { return }
    throw GlossaError.badRequest(
      "\(path) is no model, so a model will not replace it",
      remedy: "Choose another name, or remove that file first.")
  }

  private static func isFolder(_ path: String) -> Bool { type(of: path) == S_IFDIR }

  /// A device such as `/dev/null` can take several outputs.
  private static func holdsData(_ path: String) -> Bool { type(of: path) != S_IFCHR }

  private static func type(of path: String) -> mode_t? {
    var status = stat()
    return stat(path, &status) == 0 ? status.st_mode & S_IFMT : nil
  }

  /// One spelling for all the paths that lead to a place, even where there is no file yet.
  private static func resolved(_ path: String) -> String {
    let url = URL(filePath: path).absoluteURL
    guard type(of: path) == nil else { return url.resolvingSymlinksInPath().path }
    return url.deletingLastPathComponent().resolvingSymlinksInPath().appending(path: url.lastPathComponent)
      .path
  }
}
