import CZlib
import Glossa

/// Lists a zip archive from its central directory (PKWARE's APPNOTE, section 4.3), Zip64 included.
struct ZipArchive: Sendable {
  let bytes: [UInt8]
  let name: String
  let budget: ExpansionBudget

  /// What the central directory says of one entry.
  private struct Header: Sendable {
    var path: String
    var isLink: Bool
    var isEncrypted: Bool
    var method: Int64
    var checksum: Int64
    var size: Int64
    var compressedSize: Int64
    var offset: Int64
  }

  static func matches(_ head: [UInt8]) -> Bool {
    // An archive that was meant to span disks, but fitted on one, starts with a mark of that.
    let spanMarks: [[UInt8]] = [[0x50, 0x4B, 7, 8], [0x50, 0x4B, 0x30, 0x30]]
    let head = head.dropFirst(spanMarks.contains { head.starts(with: $0) } ? 4 : 0)
    return head.starts(with: [0x50, 0x4B, 3, 4]) || head.starts(with: [0x50, 0x4B, 5, 6])
  }

  func entries(log: WarningLog) throws -> [ArchiveEntry] {
    var position = try directoryStart()
    var headers: [Header] = []
    var totalSize: Int64 = 0
    while try number(at: position, width: 4) == 0x0201_4B50 {
      let header = try header(at: &position)
      totalSize += header.size
      // The declared sizes refuse a bomb at once, and each entry is held to its own when read.
      try budget.require(totalSize, for: name)
      if header.isLink {
        log.count(.archiveLink, at: RowLocation(file: "\(name)/\(header.path)"))
      } else if !header.path.hasSuffix("/"), !header.path.hasSuffix("\\") {
        headers.append(header)
      }
    }
    guard [0x0605_4B50, 0x0606_4B50, 0x0505_4B50].contains(try number(at: position, width: 4)) else {
      throw damage
    }
    return headers.map { header in ArchiveEntry(path: header.path) { try open(header) } }
  }

  private var damage: GlossaError {
    GlossaError("the zip archive is damaged or cut short", remedy: "Copy or download it again.", file: name)
  }

  /// A little-endian number. No real size needs more than 48 bits, and that bound keeps sums from overflowing.
  private func number(at position: Int64, width: Int64) throws -> Int64 {
    let value = try slice(at: position, count: width).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    guard value < 1 << 48 else { throw damage }
    return Int64(value)
  }

  private func slice(at position: Int64, count: Int64) throws -> ArraySlice<UInt8> {
    guard position >= 0, position + count <= Int64(bytes.count) else { throw damage }
    return bytes[Int(position)..<Int(position + count)]
  }

  private func directoryStart() throws -> Int64 {
    // The end record is 22 bytes, followed by a comment of at most 65,535.
    let last = Int64(bytes.count) - 22
    let candidates = stride(from: last, through: max(last - 0xFFFF, 0), by: -1)
    func isEndRecord(at start: Int64) throws -> Bool {
      try number(at: start, width: 4) == 0x0605_4B50 && start + number(at: start + 20, width: 2) <= last
    }
    guard let end = try candidates.first(where: isEndRecord) else { throw damage }
    guard [0, 0xFFFF].contains(try number(at: end + 4, width: 2)) else {
      throw GlossaError("this is one piece of a split zip archive", remedy: "Unpack it first.", file: name)
    }
    guard end >= 20, try number(at: end - 20, width: 4) == 0x0706_4B50 else {
      return try number(at: end + 16, width: 4)
    }
    return try number(at: number(at: end - 12, width: 8) + 48, width: 8)
  }

  private func header(at position: inout Int64) throws -> Header {
    let start = position
    func field(_ offset: Int64, _ width: Int64) throws -> Int64 {
      try number(at: start + offset, width: width)
    }
    let path = try slice(at: start + 46, count: field(28, 2))
    var header = try Header(
      path: Self.decodePath(path), isLink: field(5, 1) == 3 && field(40, 2) >> 12 == 0o12,
      isEncrypted: field(8, 2) & 1 == 1, method: field(10, 2),
      checksum: field(16, 4),
      size: field(24, 4), compressedSize: field(20, 4), offset: field(42, 4))
    var extra = Int64(path.endIndex)
    let extrasEnd = try extra + field(30, 2)
    while extra + 4 <= extrasEnd {
      let (kind, size) = try (number(at: extra, width: 2), number(at: extra + 2, width: 2))
      // Info-ZIP's Unicode path (4.6.9) holds only while the plain path has the checksum that it records.
      if kind == 0x7075, size > 5, try number(at: extra + 4, width: 1) == 1,
        try number(at: extra + 5, width: 4) == crc32(0, Array(path), uInt(path.count))
      {
        header.path = try slice(at: extra + 9, count: size - 5).text
      }
      if kind == 1 {
        // Zip64: each field that overflowed follows in 64 bits, in this order.
        let fields = [\Header.size, \.compressedSize, \.offset].filter { header[keyPath: $0] == 0xFFFF_FFFF }
        for (index, field) in fields.enumerated() {
          header[keyPath: field] = try number(at: extra + 4 + 8 * Int64(index), width: 8)
        }
      }
      extra += 4 + size
    }
    position = try extrasEnd + field(32, 2)
    return header
  }

  /// Paths are UTF-8, or else in the code page 437 of older Windows programs.
  private static func decodePath(_ bytes: ArraySlice<UInt8>) -> String {
    let bytes = Array(bytes)
    guard !UTF8Check.isValid(bytes), let converter = SystemConverter(encoding: "CP437") else {
      return bytes.text
    }
    return converter.convert(bytes[...]).text.text
  }

  private func open(_ header: Header) throws -> any ByteSource {
    let path = "\(name)/\(header.path)"
    guard !header.isEncrypted, header.method == 0 || header.method == 8 else {
      throw GlossaError(
        header.isEncrypted ? "this entry needs a password" : "this entry is not compressed with deflate",
        remedy: "Unpack the archive first.", file: path)
    }
    guard try number(at: header.offset, width: 4) == 0x0403_4B50 else { throw damage }
    let start =
      try header.offset + 30 + number(at: header.offset + 26, width: 2)
      + number(at: header.offset + 28, width: 2)
    var source: any ByteSource = MemorySource(try slice(at: start, count: header.compressedSize))
    if header.method == 8, header.compressedSize > 0 {
      source = InflatingSource(
        source, wrapper: .zipEntry(size: Int(clamping: header.size)), name: path, budget: budget)
    }
    return VerifyingSource(source, size: header.size, checksum: header.checksum, failure: damage)
  }
}
