import Glossa

/// A way that text is stored as bytes.
enum TextEncoding: Equatable {
  case utf8
  case utf16(isBigEndian: Bool)
  case windows1252
  /// Any other, by the name that iconv knows it by.
  case other(String)

  /// The encoding that the user named.
  init(name: String, head: [UInt8]) {
    switch name.lowercased().filter({ $0.isLetter || $0.isNumber }) {
    case "utf8", "utf8sig", "utf8bom", "ascii": self = .utf8
    case "utf16": self = .utf16(isBigEndian: Self.announced(by: head) == .utf16(isBigEndian: true))
    case "utf16le": self = .utf16(isBigEndian: false)
    case "utf16be": self = .utf16(isBigEndian: true)
    case "windows1252", "cp1252", "1252", "ansi", "latin1", "iso88591": self = .windows1252
    case "macroman": self = .other("macintosh")
    default: self = .other(name)
    }
  }

  /// The encoding that a byte-order mark names, or that the zero bytes of UTF-16 betray.
  static func announced(by head: [UInt8]) -> TextEncoding? {
    if head.starts(with: [0xFF, 0xFE, 0, 0]) { return .other("UTF-32LE") }
    if head.starts(with: [0, 0, 0xFE, 0xFF]) { return .other("UTF-32BE") }
    if head.starts(with: [0xFF, 0xFE]) { return .utf16(isBigEndian: false) }
    if head.starts(with: [0xFE, 0xFF]) { return .utf16(isBigEndian: true) }
    let sample = 0..<min(head.count, 4096)
    guard head.withUnsafeBufferPointer({ $0.position(of: 0, in: sample) }) < sample.count else { return nil }
    // Even Chinese in UTF-16 has ASCII line ends and separators, whose zero bytes all fall on one side.
    let even = sample.count { $0 % 2 == 0 && head[$0] == 0 }
    let odd = sample.count { $0 % 2 == 1 && head[$0] == 0 }
    guard max(even, odd) >= max(2, sample.count / 64), max(even, odd) > 3 * min(even, odd) else { return nil }
    // A few zeros in text that is otherwise sound UTF-8 are stray NULs.
    let isPlain = sample.allSatisfy { head[$0] < 0x80 } || UTF8Check.isValid(head)
    return isPlain && max(even, odd) < sample.count / 8 ? nil : .utf16(isBigEndian: even > odd)
  }

  var title: String {
    switch self {
    case .utf8: "UTF-8"
    case .utf16: "UTF-16"
    case .windows1252: "Windows-1252"
    case .other(let name): name
    }
  }

  /// The larger encoding that programs write under this one's name, if there is one.
  var superset: TextEncoding? {
    switch title.lowercased().filter({ $0.isLetter || $0.isNumber }) {
    case "gbk", "gb2312", "cp936", "euccn": .other("GB18030")
    case "shiftjis", "sjis": .other("CP932")
    case "euckr": .other("CP949")
    case "big5": .other("BIG5-HKSCS")
    default: nil
    }
  }

  /// A converter from this encoding, if the system has one.
  func converter() -> SystemConverter? {
    switch self {
    case .utf16(let isBigEndian): SystemConverter(encoding: isBigEndian ? "UTF-16BE" : "UTF-16LE")
    case .windows1252: SystemConverter(encoding: "WINDOWS-1252", keepsControls: true)
    case .utf8, .other: SystemConverter(encoding: title)
    }
  }
}
