import Glossa

/// One model's part of the cache that all the hub's clients share, so that a model is stored once.
///
///     .locks/models--OWNER--MODEL/ETAG.lock           held while that blob is fetched
///     models--OWNER--MODEL/refs/REVISION              its commit
///                          blobs/ETAG                 a file's bytes
///                          snapshots/COMMIT/FILE      a link to its blob
///                          .no_exist/COMMIT/FILE      the hub said that the commit has no such file
///                          .not_served/COMMIT/FILE    a mirror had no such file; only Glossa reads this
///
/// Every file appears whole, by renaming, so a lock only saves a second download.
struct HubCache {
  /// How surely a file is missing, named as the folder that notes it.
  enum Absence: String {
    case certain = ".no_exist"
    case unconfirmed = ".not_served"
  }

  private let root: String
  private let folderName: String
  private var folder: String { "\(root)/\(folderName)" }

  init(root: String, repository: String) {
    self.root = root
    folderName = "models--" + repository.split(separator: "/").joined(separator: "--")
  }

  func commit(of revision: String) -> String? {
    guard let bytes = try? MappedFile.bytes(at: "\(folder)/refs/\(revision)") else { return nil }
    let commit = String(decoding: bytes, as: UTF8.self)[...].trimmed
    return commit.isPlainName ? String(commit) : nil
  }

  /// A cache that cannot be written is still of use, so this never fails.
  func note(commit: String, of revision: String) { try? write(commit, to: "\(folder)/refs/\(revision)") }

  /// Where the file is, if it is here.
  func path(of file: String, at commit: String) -> String? {
    let path = link(to: file, at: commit)
    return exists(path) ? path : nil
  }

  func hasNoted(_ absence: Absence, of file: String, at commit: String) -> Bool {
    exists("\(folder)/\(absence.rawValue)/\(commit)/\(file)")
  }

  func note(_ absence: Absence, of file: String, at commit: String) {
    try? write("", to: "\(folder)/\(absence.rawValue)/\(commit)/\(file)")
  }

  /// Adds a file and returns its path. `fill` is called only if no client has fetched these bytes yet.
  func store(
    _ file: String, at commit: String, etag: String, monitor: ProgressMonitor,
    fill: (AtomicFile) throws -> Void
  ) throws -> String {
    let lock = try acquireLock(of: etag, monitor: monitor)
    defer { if lock >= 0 { close(lock) } }
    let path = link(to: file, at: commit)
    if exists(path) { return path }
    let blob = "\(folder)/blobs/\(etag)"
    if !exists(blob) {
      let output = try create(blob)
      try fill(output)
      try output.commit()
      tagAsCache()
    }
    try createFolder(of: path)
    // Since `path` leads nowhere, anything there is a link to a deleted blob.
    unlink(path)
    let depth = 1 + file.split(separator: "/").count
    if symlink(String(repeating: "../", count: depth) + "blobs/" + etag, path) != 0, !exists(path) {
      // Some file systems have no links.
      guard rename(blob, path) == 0 else { throw GlossaError.cannot("write", path) }
    }
    return path
  }

  /// Waits for any other client that is fetching the blob. Closing the descriptor ends the lock.
  private func acquireLock(of etag: String, monitor: ProgressMonitor) throws -> Int32 {
    let path = "\(root)/.locks/\(folderName)/\(etag).lock"
    try createFolder(of: path)
    let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o664)
    // Whatever the umask, the users of a group may share a cache.
    fchmod(descriptor, 0o664)
    do {
      // A file system with no locks fails in another way, and is used without them.
      while flock(descriptor, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK {
        try monitor.report("Waiting for another program's download of the same file")
        try monitor.pause(seconds: 0.1)
      }
    } catch {
      close(descriptor)
      throw error
    }
    return descriptor
  }

  /// Tells backup programs to pass over the cache, by the Cache Directory Tagging Specification.
  private func tagAsCache() {
    let path = "\(root)/CACHEDIR.TAG"
    if !exists(path) { try? write("Signature: 8a477f597d28d172789f06886806bc55\n", to: path) }
  }

  private func link(to file: String, at commit: String) -> String { "\(folder)/snapshots/\(commit)/\(file)" }

  private func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  private func write(_ text: String, to path: String) throws {
    try createFolder(of: path)
    try AtomicFile.write(Array(text.utf8), to: path)
  }

  private func create(_ path: String) throws -> AtomicFile {
    try createFolder(of: path)
    return try AtomicFile(path: path)
  }

  private func createFolder(of path: String) throws {
    let parent = URL(filePath: path).deletingLastPathComponent()
    guard (try? FileManager.default.createDirectory(at: parent, withIntermediateDirectories: true)) != nil
    else {
      throw GlossaError(
        "cannot write to the cache of downloads", remedy: "Set HF_HOME to a folder that you can write to.",
        file: root, kind: .system)
    }
  }
}
