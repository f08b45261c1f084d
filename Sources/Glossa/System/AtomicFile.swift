/// A file that appears whole or not at all: it is written beside its destination, synced and renamed.
///
/// A destination that is no regular file, such as `/dev/null` or a pipe, is written directly.
package final class AtomicFile {
  private let path: String
  let destination: String
  private var temporary: String?
  private var descriptor: Int32

  /// The temporary files of this process.
  private static let pending = Locked<Set<String>>([])

  /// Removes every temporary file, for a process that a signal is about to end. It never allocates, and
  /// waits only for another thread that is putting several files in place.
  package static func removeUnfinishedFiles() {
    committing.withLock { _ in }
    pending.ifUnlocked { names in
      for name in names { unlink(name) }
    }
  }

  /// Opens the temporary file, so that an unwritable `path` is found before any work is done.
  package init(path: String) throws {
    self.path = path
    let destination = Self.followingLinks(path)
    self.destination = destination
    var status = stat()
    let exists = stat(path, &status) == 0
    if path.isEmpty || (exists && access(path, W_OK) != 0) {
      throw GlossaError.cannot("write", path, code: path.isEmpty ? ENOENT : errno)
    }
    if exists && status.st_mode & S_IFMT != S_IFREG {
      descriptor = open(path, O_WRONLY | O_CLOEXEC)
    } else {
      let name = Self.temporaryName(beside: destination)
      descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
      if descriptor >= 0 {
        temporary = name
        Self.pending.withLock { _ = $0.insert(name) }
        if exists { fchmod(descriptor, status.st_mode & 0o777) }
      }
    }
    if descriptor < 0 { throw GlossaError.cannot("write", path) }
  }

  /// Writes all of a file but for putting it in place.
  package convenience init(path: String, holding bytes: some ContiguousBytes) throws {
    try self.init(path: path)
    try append(bytes)
  }

  deinit {
    if descriptor >= 0 { close(descriptor) }
    if let temporary {
      unlink(temporary)
      Self.pending.withLock { _ = $0.remove(temporary) }
    }
  }

  /// Throws what writing `path` would throw, and leaves nothing behind.
  package static func checkWritable(_ path: String) throws {
    var status = stat()
    // Opening and closing a pipe would end its reader's input.
    if stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFIFO { return }
    _ = try AtomicFile(path: path)
  }

  package static func write(_ bytes: some ContiguousBytes, to path: String) throws {
    try AtomicFile(path: path, holding: bytes).commit()
  }

  /// Writes `bytes` at once, with no buffer.
  package func append(_ bytes: some ContiguousBytes) throws {
    let code = bytes.withUnsafeBytes { writeAll($0, to: descriptor) }
    if code != 0 { throw GlossaError.cannot("write", path, code: code) }
  }

  /// Puts the file in place. Without this call, the destination stays as it was.
  package func commit() throws {
    try synchronize()
    try moveIntoPlace()
  }

  /// Whether there is a temporary file that is yet to be put in place.
  var isPending: Bool { temporary != nil }

  func synchronize() throws {
    if isPending, fsync(descriptor) != 0 { throw GlossaError.cannot("write", path) }
  }

  func moveIntoPlace() throws {
    guard let name = temporary else { return }
    guard rename(name, destination) == 0 else { throw GlossaError.cannot("write", path) }
    temporary = nil
    Self.pending.withLock { _ = $0.remove(name) }
  }

  static func temporaryName(beside path: String) -> String {
    let folder = path.lastIndex(of: "/").map { path[...$0] } ?? ""
    return folder + ".glossa-" + String(UInt64.random(in: 0 ... .max), radix: 36) + ".tmp"
  }

  /// The file that `path` leads to, so that renaming replaces the file and keeps a link to it.
  private static func followingLinks(_ path: String) -> String {
    guard let resolved = realpath(path, nil) else { return path }
    defer { free(resolved) }
    return String(cString: resolved)
  }
}

/// Writes every byte, through short writes and interruptions. Returns 0, or the `errno` of the failure.
package func writeAll(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Int32 {
  var rest = bytes[...]
  while !rest.isEmpty {
    let written = write(descriptor, UnsafeRawBufferPointer(rebasing: rest).baseAddress, rest.count)
    if written < 0 && errno != EINTR { return errno }
    rest = rest.dropFirst(max(0, written))
  }
  return 0
}
