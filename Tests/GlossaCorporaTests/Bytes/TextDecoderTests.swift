import GlossaCorpora
import Testing

struct TextDecoderTests {
  static let table = "text,label\r\nCafé “crème” 5€,bon\r\nTrès mauvais,nul\r\n"
  let pairs = ["bon: Café “crème” 5€", "nul: Très mauvais"]

  static func utf16(_ text: String, isBigEndian: Bool) -> [UInt8] {
    text.utf16.flatMap { unit in
      withUnsafeBytes(of: isBigEndian ? unit.bigEndian : unit.littleEndian, Array.init)
    }
  }

  @Test(arguments: ["", "\u{FEFF}"])
  func readsUnicodeWithOrWithoutAMark(mark: String) throws {
    let text = mark + Self.table
    for bytes in [
      Array(text.utf8), Self.utf16(text, isBigEndian: false), Self.utf16(text, isBigEndian: true),
    ] {
      let corpus = try texts(bytes: bytes, as: "data.csv")
      #expect(corpus.pairs == pairs && corpus.warnings.isEmpty)
    }
  }

  @Test func readsWindows1252AndSaysSo() throws {
    let special: [Unicode.Scalar: UInt8] = ["“": 0x93, "”": 0x94, "€": 0x80]
    let bytes = Self.table.unicodeScalars.map { special[$0] ?? UInt8($0.value) }
    let corpus = try texts(bytes: bytes, as: "data.csv")
    #expect(corpus.pairs == pairs)
    #expect(
      corpus.summary.contains("Windows-1252") && corpus.warnings.first?.occurrences.first?.location.line == 2)
    expectError("data.csv:2", "not UTF-8") {
      try texts(bytes: bytes, as: "data.csv") { $0.encoding = "utf-8" }
    }
  }

  @Test func refusesAnotherEncodingUntilItIsNamed() throws {
    let bytes = Array("text,label\n".utf8) + [0xCF, 0xF0, 0xE8, 0xE2, 0xE5, 0xF2] + ",a\n".utf8
    expectError("data.csv:2", "`encoding: shift_jis`") { try texts(bytes: bytes, as: "data.csv") }
    #expect(try texts(bytes: bytes, as: "data.csv") { $0.encoding = "windows-1251" }.pairs == ["a: Привет"])
    expectError("\"klingon\"") { try texts(bytes: bytes, as: "data.csv") { $0.encoding = "klingon" } }
  }

  @Test func readsTheLargerEncodingThatGoesByTheSameName() throws {
    let bytes = Array("text,label\n".utf8) + [0xBA, 0xC3, 0x94, 0x39, 0xFC, 0x36] + ",a\n".utf8
    #expect(try texts(bytes: bytes, as: "data.csv") { $0.encoding = "gbk" }.pairs == ["a: 好😀"])
    expectError("another name") {
      try texts(bytes: bytes + [0xFF, 0x0A], as: "data.csv") { $0.encoding = "gbk" }
    }
  }

  @Test func showsTheWordsThatBetrayAWrongGuess() throws {
    // Turkish in Windows-1254, whose first word beyond ASCII is the same in Windows-1252.
    let bytes = "text,label\nçok güzel,a\nhýzlý deðil,b\n".unicodeScalars.map { UInt8($0.value) }
    let warning = try texts(bytes: bytes, as: "data.csv").warnings[0]
    #expect(warning.occurrences[0].detail == #""hýzlý", "deðil", "çok", "güzel""#)
    #expect(warning.message.contains("`encoding: "))
  }

  @Test func readsTheGapsOfWindows1252AsControls() throws {
    let bytes = Array("text,label\na".utf8) + [0x81, 0x80] + ",b\n".utf8
    #expect(try texts(bytes: bytes, as: "data.csv") { $0.encoding = "cp1252" }.pairs == ["b: a\u{81}€"])
  }

  @Test func skipsARowWithUnreadableBytesOnRequest() throws {
    let bytes = Array("text,label\n北京,a\n北".utf8) + [0xE4, 0xBA] + "北,b\n上海,b\n".utf8
    expectError("data.csv:3") { try texts(bytes: bytes, as: "data.csv") }
    let corpus = try texts(bytes: bytes, as: "data.csv") { $0.skipsBadRows = true }
    #expect(corpus.pairs == ["a: 北京", "b: 上海"] && corpus.warningKinds == ["damaged_row"])
  }

  @Test func namesFilesThatAreNotText() {
    expectError("PDF") { try texts("%PDF-1.7", as: "data.csv") }
    expectError("old or password-protected", ".xlsx") {
      try texts(bytes: [0xD0, 0xCF, 0x11, 0xE0, 1], as: "data.xls")
    }
    expectError("binary") { try texts(bytes: [UInt8](repeating: 0, count: 100), as: "data.csv") }
  }
}
