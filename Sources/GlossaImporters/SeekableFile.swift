import Glossa

/// A file on disk, since Parquet is read from its end. One that is packed or piped is copied for the time being.
final class SeekableFile {
  /// The file as messages name it.
  let name: String
  let path: String
  private let isCopy: Bool

  init(_ file: DataFile, bytes: any ByteSource) throws {
    name = file.path
    isCopy = file.diskPath == nil
    guard isCopy else {
      path = file.diskPath ?? ""
      return
    }
    path = FileManager.default.temporaryDirectory.appending(path: "glossa-\(UUID().uuidString).parquet").path
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw GlossaError.cannot("write", path) }
    defer { close(descriptor) }
    while let block = try bytes.read() {
      let code = block.withUnsafeBytes { writeAll($0, to: descriptor) }
      guard code == 0 else { throw GlossaError.cannot("write", path, code: code) }
    }
  }

  deinit { if isCopy { unlink(path) } }
}
