import Glossa

extension UnsafeBufferPointer<UInt8> {
  /// Calls `body` with each stretch between ASCII spaces that is not a web address, an e-mail address or a
  /// mention. Those are spelled alike in every language and mood.
  func forEachStretchOfProse(_ body: (Self) -> Void) {
    var start = 0
    var isAddress = false
    for index in 0...count {
      let byte = index < count ? self[index] : 0
      if byte == UInt8(ascii: "@") {
        isAddress = true
      } else if byte == UInt8(ascii: "/") || byte == UInt8(ascii: ".") {
        let before = part(Swift.max(start, index - 3)..<index)
        isAddress = isAddress || before.elementsEqual("www".utf8) || before.suffix(2).elementsEqual(":/".utf8)
      } else if byte <= 0x20 || (isAddress && byte >= 0x80) {
        // Chinese and Japanese have no spaces around an address, so only its ASCII is left out.
        var end = index
        while isAddress, end > start, self[end - 1] < 0x80 { end -= 1 }
        if end > start { body(part(start..<end)) }
        start = byte <= 0x20 ? index + 1 : index
        isAddress = false
      }
    }
  }
}

extension Markup {
  /// `text` as it reads.
  package func plainText(of text: String) -> String {
    var text = text
    var html = HTMLText()
    return self == .html && text.withUTF8({ html.read($0) })
      ? String(decoding: html.bytes, as: UTF8.self) : text
  }
}
