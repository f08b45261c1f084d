/// A label as the name of a folder, with percent escapes for whatever a file system would take amiss.
enum FolderName {
  static func name(for label: String) -> String {
    let bytes = Array(label.utf8)
    return bytes.indices.flatMap { index -> [UInt8] in
      let byte = bytes[index]
      let isUnsafe = byte < 0x20 || #"/\:*?"<>|"#.utf8.contains(byte)
      let looksEscaped = byte == UInt8(ascii: "%") && escapedByte(in: bytes, at: index) != nil
      let wouldHide = index == 0 && Folder.isHidden(label)
      return isUnsafe || looksEscaped || wouldHide
        ? Array("%\(byte < 16 ? "0" : "")\(String(byte, radix: 16, uppercase: true))".utf8) : [byte]
    }.text
  }

  /// The label that a folder stands for. A name that ``name(for:)`` would not write is taken as it is.
  static func label(of name: String) -> String {
    let bytes = Array(name.utf8)
    var decoded: [UInt8] = []
    var index = 0
    while index < bytes.count {
      let escaped = escapedByte(in: bytes, at: index)
      decoded.append(escaped ?? bytes[index])
      index += escaped == nil ? 1 : 3
    }
    return self.name(for: decoded.text) == name ? decoded.text : name
  }

  private static func escapedByte(in bytes: [UInt8], at index: Int) -> UInt8? {
    guard bytes[index] == UInt8(ascii: "%"), index + 2 < bytes.count else { return nil }
    return UInt8(bytes[index + 1...index + 2].text, radix: 16)
  }
}
