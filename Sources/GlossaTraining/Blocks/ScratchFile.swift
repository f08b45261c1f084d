import Glossa

/// Room on disk for what does not fit in memory.
///
/// The file leaves the temporary folder as soon as it is open, so the system frees it however the process ends.
/// Threads may read it at once, and write to different places of it.
final class ScratchFile: Sendable {
  private let descriptor: Int32
  private let folder: String
  private let end = Locked(0)

  /// Where the files are made.
  @TaskLocal static var folder =
    ProcessInfo.processInfo.environment["TMPDIR"].flatMap { $0.isEmpty ? nil : $0 }
    ?? FileManager.default.temporaryDirectory.path

  init() throws {
    let folder = Self.folder
    let path = folder + "/glossa-" + String(UInt64.random(in: 0 ... .max), radix: 36) + ".tmp"
    let descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw Self.failure("make", in: folder) }
    unlink(path)
    self.descriptor = descriptor
    self.folder = folder
  }

  deinit { close(descriptor) }

  /// Sets some bytes aside, after all the others.
  func reserve(_ count: Int) -> Range<Int> {
    end.withLock { end in
      end += count
      return end - count..<end
    }
  }

  /// Returns where the bytes stand.
  func append(_ bytes: some ContiguousBytes) throws -> Range<Int> {
    let place = reserve(bytes.withUnsafeBytes { $0.count })
    try write(bytes, at: place.lowerBound)
    return place
  }

  func write(_ bytes: some ContiguousBytes, at offset: Int) throws {
    try bytes.withUnsafeBytes { bytes in
      guard let start = bytes.baseAddress else { return }
      try transfer(bytes.count, "write") {
        pwrite(descriptor, start + $0, bytes.count - $0, off_t(offset + $0))
      }
    }
  }

  func read<Element>(_ place: Range<Int>) throws -> MutableBuffer<Element> {
    let memory = MutableBuffer<Element>(uninitializedCount: place.count / MemoryLayout<Element>.stride)
    let start = UnsafeMutableRawPointer(memory.start)
    try transfer(place.count, "read") {
      pread(descriptor, start + $0, place.count - $0, off_t(place.lowerBound + $0))
    }
    return memory
  }

  /// Repeats `call`, which is told how many bytes are done, through short transfers and interruptions.
  private func transfer(_ count: Int, _ verb: String, _ call: (Int) -> Int) throws {
    var done = 0
    while done < count {
      let moved = call(done)
      guard moved > 0 || moved < 0 && errno == EINTR else {
        throw Self.failure(verb, in: folder, code: moved == 0 ? EIO : errno)
      }
      done += max(0, moved)
    }
  }

  private static func failure(_ verb: String, in folder: String, code: Int32 = errno) -> GlossaError {
    let remedy: Message =
      [ENOSPC, EDQUOT, EFBIG].contains(code)
      ? "Free some space, or set TMPDIR to a folder on a larger disk."
      : "Set TMPDIR to a folder that can be written."
    return GlossaError(
      "cannot \(verb) a temporary file: \(String(cString: strerror(code)).lowercased())", remedy: remedy,
      file: folder, kind: .system)
  }
}
