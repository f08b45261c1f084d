/// What a regular file is, under whichever name, symbolic link or hard link it is reached.
struct FileIdentity: Hashable {
  private let device: UInt64
  private let inode: UInt64

  /// Fails if there is no regular file at `path`. A path of `-` is whatever standard input was redirected from.
  init?(path: String) {
    var status = stat()
    let isFound = path == "-" ? fstat(STDIN_FILENO, &status) == 0 : stat(path, &status) == 0
    guard isFound, status.st_mode & S_IFMT == S_IFREG else { return nil }
    device = UInt64(truncatingIfNeeded: status.st_dev)
    inode = UInt64(status.st_ino)
  }
}
