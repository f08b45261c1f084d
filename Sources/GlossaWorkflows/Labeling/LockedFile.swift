/// A file of lines that no other Glossa process reads or changes while this object lives.
///
/// It is opened anew for each change, so that nothing is ever written to a file that an editor or another
/// process has replaced. When a change returns, it is on the disk; when it throws, the file is as it was.
final class LockedFile {
  private let path: String
  private let descriptor: Int32

  /// Opens or makes the file, and waits for any process that is changing it.
  init(path: String) throws {
    self.path = path
    while true {
      let descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0o666)
      guard descriptor >= 0 else { throw GlossaError.cannot("write", path) }
      let code = flock(descriptor, LOCK_EX) == 0 ? 0 : errno
      var opened = stat()
      var named = stat()
      // The process that held the lock may have put another file in its place.
      if code == 0, fstat(descriptor, &opened) == 0, stat(path, &named) == 0, opened.st_ino == named.st_ino {
        self.descriptor = descriptor
        return
      }
      close(descriptor)
      guard code == 0 || code == EINTR else { throw GlossaError.cannot("lock", path, code: code) }
    }
  }

  deinit { close(descriptor) }

  func contents() throws -> [UInt8] {
    lseek(descriptor, 0, SEEK_SET)
    return try MappedFile.readToEnd(descriptor, name: path)
  }

  /// Adds a line, after ending the last one if need be.
  func append(line: [UInt8]) throws {
    let size = lseek(descriptor, 0, SEEK_END)
    let newline = UInt8(ascii: "\n")
    var last = newline
    if size > 0 { pread(descriptor, &last, 1, size - 1) }
    let bytes = (last == newline ? [] : [newline]) + line + [newline]
    var code = bytes.withUnsafeBytes { writeAll($0, to: descriptor) }
    if code == 0, fsync(descriptor) != 0 { code = errno }
    guard code == 0 else {
      _ = ftruncate(descriptor, size)
      throw GlossaError.cannot("write", path, code: code)
    }
    if size == 0 { synchronizeFolder() }
  }

  /// Drops everything from `offset` on.
  func cut(at offset: Int) throws {
    guard ftruncate(descriptor, off_t(offset)) == 0 else { throw GlossaError.cannot("write", path) }
  }

  /// Puts another file in this one's place. The lock does not cover that one, so this must be the last change.
  func replace(with bytes: [UInt8]) throws {
    try AtomicFile.write(bytes, to: path)
    synchronizeFolder()
  }

  /// A new name survives a power cut only once its folder is on the disk. Not every file system can tell.
  private func synchronizeFolder() {
    let url = URL(filePath: path).resolvingSymlinksInPath().deletingLastPathComponent()
    let folder = open(url.path, O_RDONLY | O_CLOEXEC)
    guard folder >= 0 else { return }
    fsync(folder)
    close(folder)
  }
}
