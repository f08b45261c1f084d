import Glossa

/// A folder of texts' vectors that never outgrows its capacity, and that anyone may delete at any time.
///
/// Its files appear whole and never change, so processes share it with no lock. Those that were used longest ago
/// make room for new ones.
package struct VectorCache: Sendable {
  /// The least that a file counts for, which bounds the number of files too.
  private static let leastFileSize: Int64 = 1 << 16
  private static let fileEnding = ".vectors"

  package let folder: String
  /// The most bytes that the files may take.
  package let capacity: Int64

  package init(folder: String, capacity: Int64) {
    self.folder = folder
    self.capacity = capacity
  }

  /// The user's cache, as `GLOSSA_CACHE` and `GLOSSA_CACHE_MB` direct, or nil if its size is 0.
  package static func standard(environment: [String: String] = ProcessInfo.processInfo.environment) throws
    -> VectorCache?
  {
    let variables = environment.filter { !$0.value.isEmpty }
    let size = variables["GLOSSA_CACHE_MB"] ?? "1000"
    guard let megabytes = UInt32(size) else {
      throw GlossaError(
        "GLOSSA_CACHE_MB is \(size.quoted())",
        remedy: "Set it to a whole number of megabytes, or 0 for no cache.",
        kind: .option)
    }
    let caches = variables["XDG_CACHE_HOME"] ?? (variables["HOME"] ?? URL.homeDirectory.path) + "/.cache"
    let folder = (variables["GLOSSA_CACHE"] ?? caches + "/glossa") + "/vectors"
    return megabytes == 0 ? nil : VectorCache(folder: folder, capacity: Int64(megabytes) * 1_000_000)
  }

  /// The files of the encoder that has this fingerprint.
  func paths(ofEncoder fingerprint: String) -> [String] {
    names.filter { $0.hasPrefix(fingerprint) && $0.hasSuffix(Self.fileEnding) }.map { folder + "/" + $0 }
  }

  /// Stores a file of an encoder's, and returns its path, unless it is larger than the whole cache.
  func add(_ bytes: [UInt8], ofEncoder fingerprint: String) throws -> String? {
    let size = max(Self.leastFileSize, Int64(bytes.count))
    guard size <= capacity else { return nil }
    // A vector tells much of its text, so the folder is its owner's alone. If it cannot be made, writing says why.
    try? FileManager.default.createDirectory(
      atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    shrink(to: capacity - size)
    var hasher = ContentHasher()
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    let path = "\(folder)/\(fingerprint)-\(hasher.fingerprint)\(Self.fileEnding)"
    try AtomicFile.write(bytes, to: path)
    return path
  }

  private var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// Removes the files that were used longest ago, among them those that a killed process left unfinished.
  private func shrink(to size: Int64) {
    let own = names.filter {
      $0.hasSuffix(Self.fileEnding) || ($0.hasPrefix(".glossa-") && $0.hasSuffix(".tmp"))
    }
    let files = own.compactMap { Entry(path: folder + "/" + $0) }.sorted { $0.lastUse > $1.lastUse }
    var total: Int64 = 0
    for file in files {
      total += max(Self.leastFileSize, file.size)
      if total > size { unlink(file.path) }
    }
  }

  private struct Entry {
    let path: String
    let size: Int64
    let lastUse: Double

    init?(path: String) {
      var status = stat()
      guard stat(path, &status) == 0 else { return nil }
      #if canImport(Darwin)
        let time = status.st_mtimespec
      #else
        let time = status.st_mtim
      #endif
      self.path = path
      size = Int64(status.st_size)
      lastUse = Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
  }
}
