import Glossa

/// A file on disk or in an archive.
package struct DataFile: Sendable {
  /// The last part of its path.
  let name: String
  /// Its whole path, as messages show it.
  package let path: String
  /// Where another program can find these very bytes, unless they are packed or piped.
  package var diskPath: String?
  let open: @Sendable () throws -> any ByteSource

  /// Opens the file, expanding it if it is gzipped, and looks at its first block.
  func openExpanded(budget: ExpansionBudget) throws -> (head: [UInt8], source: any ByteSource) {
    var source = try open()
    var head = try source.read() ?? []
    for _ in 0..<Limits.archiveDepth where head.starts(with: [0x1F, 0x8B]) {
      try budget.requireRoom(forGzipStarting: head, name: path)
      source = InflatingSource(
        MemorySource(head[...], followedBy: source), wrapper: .gzip, name: path, budget: budget)
      head = try source.read() ?? []
    }
    return (head, MemorySource(head[...], followedBy: source))
  }
}
