import Glossa

/// Holds a download to the size and the checksum that the hub lists for it.
///
/// A tag of 64 hexadecimal digits is the SHA-256 of the file or, for a small file in a repository that uses
/// SHA-256, of its Git object. Any other tag is only a name.
struct DownloadCheck {
  private(set) var count = 0
  private let etag: String
  private let size: Int?
  private var hashers: [SHA256] = []

  /// The hub keeps larger files outside Git.
  private static let largestGitObject = 1 << 24

  init(etag: String, size: Int?) {
    self.etag = etag.lowercased()
    self.size = size
    guard etag.count == 64, etag.allSatisfy(\.isHexDigit) else { return }
    hashers = [SHA256()]
    if let size, size <= Self.largestGitObject {
      hashers.append(SHA256())
      hashers[1].add(ArraySlice("blob \(size)\0".utf8))
    }
  }

  mutating func add(_ bytes: ArraySlice<UInt8>) {
    count += bytes.count
    for index in hashers.indices { hashers[index].add(bytes) }
  }

  /// What is wrong with the whole file, to follow its name.
  var fault: String? {
    if let size, size != count { return "came with \(count.counted("byte")) instead of \(size.grouped)" }
    let matches = hashers.isEmpty || hashers.contains { $0.hexadecimalDigest == etag }
    return matches ? nil : "does not have the SHA-256 that the hub lists"
  }
}
