import CZlib
import Glossa

/// Builds the archives that tests read.
enum Archives {
  static func gzip(_ bytes: [UInt8]) -> [UInt8] {
    [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3] + deflate(bytes) + checksum(bytes) + number(bytes.count, width: 4)
  }

  /// - Parameters:
  ///   - files: The path and the text of each entry.
  ///   - declaredSize: A size to claim for every entry in place of the true one.
  ///   - unicodePaths: The paths to give in extra fields, by the plain ones.
  static func zip(_ files: [(String, String)], declaredSize: Int? = nil, unicodePaths: [String: String] = [:])
    -> [UInt8]
  {
    var (body, directory) = ([UInt8](), [UInt8]())
    for (path, text) in files {
      let (bytes, name) = (Array(text.utf8), Array(path.utf8))
      let packed = deflate(bytes)
      var extra: [UInt8] = []
      if let unicode = unicodePaths[path]?.utf8 {
        extra = [[0x75, 0x70], number(unicode.count + 5, width: 2), [1], checksum(name), Array(unicode)]
          .flatMap { $0 }
      }
      var header: [UInt8] = [20, 0, 0, 8, 8, 0, 0, 0, 0, 0] + checksum(bytes)
      for (value, width) in [
        (packed.count, 4), (declaredSize ?? bytes.count, 4), (name.count, 2), (extra.count, 2),
      ] {
        header += number(value, width: width)
      }
      directory += [
        [0x50, 0x4B, 1, 2, 20, 0], header, number(0, width: 10), number(body.count, width: 4), name, extra,
      ].joined()
      body += [[0x50, 0x4B, 3, 4], header, name, extra, packed].joined()
    }
    let counts = [(0, 4), (files.count, 2), (files.count, 2), (directory.count, 4), (body.count, 4), (0, 2)]
    return body + directory + [0x50, 0x4B, 5, 6] + counts.flatMap(number)
  }

  static func tar(_ files: [(String, String)]) -> [UInt8] {
    func entry(_ path: String, _ text: String, type: String) -> [UInt8] {
      var header = [UInt8](repeating: 0, count: 512)
      func put(_ text: String, at offset: Int) {
        header.replaceSubrange(offset..<offset + text.utf8.count, with: text.utf8)
      }
      put(String(path.prefix(100)), at: 0)
      put(String(text.utf8.count, radix: 8), at: 124)
      put("        " + type, at: 148)
      put("ustar", at: 257)
      put(String(header.reduce(0) { $0 + Int($1) }, radix: 8) + "\0", at: 148)
      return header + text.utf8 + number(0, width: -text.utf8.count & 511)
    }
    let entries = files.flatMap {
      ($0.count > 100 ? entry("@LongLink", $0, type: "L") : []) + entry($0, $1, type: "0")
    }
    return entries + number(0, width: 1024)
  }

  /// A bare deflate stream: zlib's, without its two bytes of header and four of checksum.
  private static func deflate(_ bytes: [UInt8]) -> [UInt8] {
    var size = compressBound(uLong(bytes.count))
    var output = [UInt8](repeating: 0, count: Int(size))
    compress(&output, &size, bytes, uLong(bytes.count))
    return Array(output[2..<Int(size) - 4])
  }

  private static func checksum(_ bytes: [UInt8]) -> [UInt8] {
    number(Int(crc32(0, bytes, uInt(bytes.count))), width: 4)
  }

  private static func number(_ value: Int, width: Int) -> [UInt8] {
    (0..<width).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
}
