import Glossa

/// A folder on disk or in an archive, without its hidden files, sorted by name.
package struct Folder: Sendable {
  let name: String
  let path: String
  private(set) var files: [DataFile] = []
  private(set) var folders: [Folder] = []
  /// Whether this is the root of an archive.
  private(set) var isArchive = false

  /// The files here and in every folder below.
  var allFiles: [DataFile] { files + folders.flatMap(\.allFiles) }

  func file(_ name: String) -> DataFile? { files.first { $0.name == name } }
  func folder(_ name: String) -> Folder? { folders.first { $0.name == name } }

  /// This folder or the first one below it that satisfies `predicate`, at most `depth` levels down.
  func first(depth: Int, where predicate: (Folder) -> Bool) -> Folder? {
    if predicate(self) { return self }
    guard depth > 0 else { return nil }
    for folder in folders {
      if let match = folder.first(depth: depth - 1, where: predicate) { return match }
    }
    return nil
  }

  /// Whether a name belongs to the system rather than to the user.
  static func isHidden(_ name: String) -> Bool {
    // An Office document names its main part in `.rels`.
    name.utf8.first == UInt8(ascii: ".") && name != ".rels" || name.utf8.starts(with: "~$".utf8)
      || ["__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"].contains(name)
  }

  private mutating func sort() {
    files.sort { $0.name < $1.name }
    folders.sort { $0.name < $1.name }
  }
}

extension Folder {
  /// Lists the folder at `path` on disk, following links.
  ///
  /// - Parameter ancestors: The folders above, by device and inode, so that a loop of links ends.
  init(listing path: String, name: String = "", budget: ExpansionBudget, ancestors: [[UInt64]] = []) throws {
    self.init(name: name, path: path)
    guard let directory = opendir(path) else { throw GlossaError.cannot("read", path) }
    defer { closedir(directory) }
    var status = stat()
    fstat(dirfd(directory), &status)
    let identity = [UInt64(truncatingIfNeeded: status.st_dev), UInt64(status.st_ino)]
    guard !ancestors.contains(identity) else { return }
    guard ancestors.count < Limits.folderDepth else { throw Self.tooDeep(path) }

    let prefix = path.hasSuffix("/") ? path : path + "/"
    while let entry = readdir(directory) {
      let name = Self.name(of: entry)
      guard !Self.isHidden(name) else { continue }
      let child = prefix + name
      var type = S_IFREG
      // Asking for the type of each of 100,000 plain files would double the time that listing takes.
      if Int(entry.pointee.d_type) != Int(DT_REG), stat(child, &status) == 0 {
        type = status.st_mode & S_IFMT
      }
      if type == S_IFDIR {
        folders.append(
          try Folder(listing: child, name: name, budget: budget, ancestors: ancestors + [identity]))
      } else if type == S_IFREG {
        files.append(
          DataFile(name: name, path: child, diskPath: child) {
            try FileSource(path: child, name: child, budget: budget)
          })
      }
    }
    sort()
  }

  /// An entry is only as long as its name, so the name is read in place rather than copied as a whole tuple.
  private static func name(of entry: UnsafeMutablePointer<dirent>) -> String {
    let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
    return String(cString: start.assumingMemoryBound(to: CChar.self))
  }

  private static func tooDeep(_ path: String) -> GlossaError {
    GlossaError(
      "folders nest deeper than the limit of \(Limits.folderDepth)", remedy: "Flatten them.", file: path)
  }
}

/// A file in an archive, under the path that the archive gives it.
struct ArchiveEntry {
  let path: String
  let open: @Sendable () throws -> any ByteSource
}

extension Folder {
  /// Arranges an archive's entries as folders. Nothing is written, so no path can lead anywhere.
  init(archive path: String, entries: [ArchiveEntry]) throws {
    let placed = try entries.compactMap { entry -> (ArraySlice<String>, ArchiveEntry)? in
      let parts = entry.path.utf8.split { $0 == UInt8(ascii: "/") || $0 == .backslash }
        .map { String(decoding: $0, as: UTF8.self) }.filter { $0 != "." && $0 != ".." }
      guard parts.count <= Limits.folderDepth else { throw Self.tooDeep(path) }
      return parts.isEmpty || parts.contains(where: Self.isHidden) ? nil : (parts[...], entry)
    }
    self.init(name: "", path: path, placing: placed)
    isArchive = true
  }

  private init(
    name: String, path: String, placing entries: [(parts: ArraySlice<String>, entry: ArchiveEntry)]
  ) {
    self.init(name: name, path: path)
    var below: [String: [(ArraySlice<String>, ArchiveEntry)]] = [:]
    for (parts, entry) in entries {
      guard let first = parts.first else { continue }
      if parts.count == 1 {
        files.append(DataFile(name: first, path: "\(path)/\(first)", open: entry.open))
      } else {
        below[first, default: []].append((parts.dropFirst(), entry))
      }
    }
    folders = below.map { Folder(name: $0, path: "\(path)/\($0)", placing: $1) }
    sort()
  }
}
