import Glossa

/// Lists a tar archive: POSIX ustar, with the long names of GNU tar and of pax.
struct TarArchive {
  private static let blockSize = 512

  let bytes: [UInt8]
  let name: String
  let log: WarningLog

  static func matches(_ head: [UInt8]) -> Bool {
    head.count >= blockSize && head[257...].starts(with: "ustar".utf8) && hasRightChecksum(head[..<blockSize])
  }

  func entries() throws -> [ArchiveEntry] {
    let damage = GlossaError(
      "the tar archive is damaged or cut short", remedy: "Copy or download it again.", file: name)
    var entries: [ArchiveEntry] = []
    var longPath: String?
    var position = 0
    var isClosed = false
    while position < bytes.count {
      let header = bytes[position...].prefix(Self.blockSize)
      // Empty blocks close an archive. Another may follow, if several were joined.
      if header.allSatisfy({ $0 == 0 }) {
        isClosed = isClosed || header.count == Self.blockSize
        position += Self.blockSize
        continue
      }
      if isClosed, !Self.matches(Array(header)) { break }
      isClosed = false
      let start = position + Self.blockSize
      guard start <= bytes.count, Self.hasRightChecksum(header),
        let size = Self.number(header, at: 124, width: 12),
        size <= bytes.count - start
      else { throw damage }
      let contents = bytes[start..<start + size]
      let path = longPath ?? Self.path(in: header)
      longPath = nil
      switch Unicode.Scalar(header[position + 156]) {
      case "0", "\0", "7": entries.append(ArchiveEntry(path: path) { MemorySource(contents) })
      case "L": longPath = contents.prefix { $0 != 0 }.text
      case "x": longPath = Self.paxPath(in: contents)
      case "1", "2": log.count(.archiveLink, at: RowLocation(file: "\(name)/\(path)"))
      default: break
      }
      position = start + (size + Self.blockSize - 1) / Self.blockSize * Self.blockSize
    }
    guard isClosed else { throw damage }
    return entries
  }

  private static func string(_ header: ArraySlice<UInt8>, at offset: Int, width: Int) -> String {
    header.dropFirst(offset).prefix(width).prefix { $0 != 0 }.text
  }

  private static func number(_ header: ArraySlice<UInt8>, at offset: Int, width: Int) -> Int? {
    UInt(string(header, at: offset, width: width).trimmed, radix: 8).flatMap { Int(exactly: $0) }
  }

  /// The checksum is the sum of the header's bytes, with its own eight counted as spaces.
  private static func hasRightChecksum(_ header: ArraySlice<UInt8>) -> Bool {
    let sum = header.enumerated().reduce(0) {
      $0 + Int((148..<156).contains($1.offset) ? .space : $1.element)
    }
    return number(header, at: 148, width: 8) == sum
  }

  private static func path(in header: ArraySlice<UInt8>) -> String {
    // GNU tar, whose magic ends in a space, keeps other things where ustar keeps the path's prefix.
    let prefix = string(header, at: 257, width: 6) == "ustar" ? string(header, at: 345, width: 155) : ""
    return (prefix.isEmpty ? "" : prefix + "/") + string(header, at: 0, width: 100)
  }

  /// A pax header is lines of the form `30 path=some/long/name`.
  private static func paxPath(in records: ArraySlice<UInt8>) -> String? {
    records.split(separator: .lineFeed).map { $0.drop(while: \.isDigit) }
      .first { $0.starts(with: " path=".utf8) }?.dropFirst(6).text
  }
}

extension Concern {
  static let archiveLink = Concern(
    "archive_link", "link", "in an archive left out; pack the files themselves")
}
