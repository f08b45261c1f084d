import Glossa
import GlossaTestSupport

/// The fuzzer's bytes, made into what gets past a parser's first checks.
struct FuzzInput {
  private(set) var bytes: [UInt8]
  /// Picks among options. It is the last byte, counted so that a line break gives 0.
  let variant: Int

  init(_ input: [UInt8]) {
    bytes = input.dropLast()
    variant = Int((input.last ?? 0x0A) ^ 0x0A)
  }

  /// Writes a fresh folder. Each file starts with two form feeds and a line that holds its path.
  func unpack(in folder: TemporaryFolder) -> URL {
    try? FileManager.default.removeItem(at: folder["unpacked"])
    try? FileManager.default.createDirectory(at: folder["unpacked"], withIntermediateDirectories: true)
    for part in bytes.split(separator: [0x0C, 0x0C]).prefix(16) {
      let name = String(decoding: part.prefix { $0 != 0x0A }, as: UTF8.self)
      guard name.utf8.allSatisfy({ (0x2D...0x7A).contains($0) }), !name.contains("..") else { continue }
      // A name that the file system refuses is no concern of the parsers.
      _ = try? folder.write("unpacked/" + name, bytes: Array(part.dropFirst(name.utf8.count + 1)))
    }
    return folder["unpacked"]
  }

  /// A table with each line in a label's cell, where lists and literals are read.
  var inLabelCells: FuzzInput {
    var copy = self
    copy.bytes = Array("text,labels\n".utf8)
    for line in bytes.split(separator: 0x0A) {
      copy.bytes +=
        Array("some text,\"".utf8) + line.flatMap { $0 == 0x22 ? [$0, $0] : [$0] } + [0x22, 0x0A]
    }
    return copy
  }

  var withRightTarChecksums: FuzzInput {
    var copy = self
    for start in stride(from: 0, through: bytes.count - 512, by: 512)
    where bytes[(start + 257)...].starts(with: "ustar".utf8) {
      let field = start + 148..<start + 156
      copy.bytes.replaceSubrange(field, with: repeatElement(0x20, count: 8))
      let sum = copy.bytes[start..<start + 512].reduce(0) { $0 + Int($1) }
      copy.bytes.replaceSubrange(field, with: (String(sum + 1 << 18, radix: 8).dropFirst() + "\0 ").utf8)
    }
    return copy
  }

  /// A model file with the right lengths and checksum, from a header, a zero byte and the sections.
  var sealedModel: Data {
    func littleEndian(_ number: some FixedWidthInteger) -> [UInt8] { withUnsafeBytes(of: number, Array.init) }
    let header = bytes.prefix { $0 != 0 }
    let padding = [UInt8](repeating: 0, count: -(32 + header.count) & 63)
    let rest = header + padding + bytes.dropFirst(header.count + 1)
    var file = [0x89] + Array("GLOSSA\n".utf8) + littleEndian(UInt32(ModelFile.currentFormatVersion))
    file += littleEndian(UInt32(header.count)) + littleEndian(UInt64(32 + rest.count))
    file += littleEndian(UInt64(0)) + rest
    file.replaceSubrange(24..<32, with: littleEndian(ModelFile.checksum(of: StoredArray(file))))
    return Data(file)
  }
}
