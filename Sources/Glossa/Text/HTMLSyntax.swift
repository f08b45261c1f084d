import CKernels

/// Recognizes one tag or character reference, and gives the text that it stands for.
struct HTMLSyntax {
  typealias Match = (text: String, end: Int)

  private let html: UnsafeBufferPointer<UInt8>

  init(_ html: UnsafeBufferPointer<UInt8>) { self.html = html }

  /// The tag, comment or declaration at a "<". A script or a style sheet is taken whole.
  func tag(at start: Int) -> Match? {
    guard start + 1 < html.count else { return nil }
    let second = Unicode.Scalar(html[start + 1])
    if second == "!" || second == "?" {
      if has("<!--", at: start) { return ("", end(of: "-->", from: start + 4)) }
      if has("<!doctype", at: start) || has("<?xml", at: start) { return ("", end(of: ">", from: start)) }
    }
    let isClosing = second == "/"
    let nameRange = alphanumerics(from: start + (isClosing ? 2 : 1))
    let name = String(unsafeUninitializedCapacity: nameRange.count) { name in
      // Digits have this bit already, and it puts letters in lower case.
      name.initialize(fromContentsOf: html.part(nameRange).lazy.map { $0 | 0x20 })
    }
    guard let text = Self.elements[name], let end = endOfAttributes(from: nameRange.upperBound) else {
      return nil
    }
    guard !isClosing, name == "script" || name == "style", html[end - 2] != UInt8(ascii: "/") else {
      return (text, end)
    }
    return (" ", self.end(of: ">", from: self.end(of: "</" + name, from: end)))
  }

  /// The named, decimal or hexadecimal reference at an "&". It needs its semicolon.
  func reference(at start: Int) -> Match? {
    let (prefix, radix) = has("&#x", at: start) ? (3, 16) : has("&#", at: start) ? (2, 10) : (1, 0)
    let body = alphanumerics(from: start + prefix)
    guard has(";", at: body.upperBound) else { return nil }
    let name = String(decoding: html[body], as: UTF8.self)
    guard let value = radix > 0 ? UInt32(name, radix: radix) : Self.entities[name] else { return nil }
    let scalar = Self.windowsMarks[value] ?? (value == 0 ? nil : Unicode.Scalar(value)) ?? "\u{FFFD}"
    return (String(scalar), body.upperBound + 1)
  }

  /// The place after the ">" that closes a tag. Another "<" before it means that this was no tag.
  private func endOfAttributes(from start: Int) -> Int? {
    guard start < html.count, html[start] <= 0x20 || html[start] == 0x2F || html[start] == 0x3E else {
      return nil
    }
    var quote: UInt8?
    for index in start..<html.count {
      switch Unicode.Scalar(html[index]) {
      case "<": return nil
      case ">" where quote == nil: return index + 1
      case "\"", "'":
        if quote == html[index] {
          quote = nil
        } else if quote == nil && html[index - 1] == 0x3D {
          quote = html[index]
        }
      default: break
      }
    }
    return nil
  }

  /// A run of at most twelve ASCII letters and digits.
  private func alphanumerics(from start: Int) -> Range<Int> {
    var end = start
    while end < min(html.count, start + 12), (html[end] | 0x20) &- 0x61 < 26 || html[end] &- 0x30 < 10 {
      end += 1
    }
    return start..<end
  }

  /// Whether the text at `start` is `lowercase`, in any case.
  private func has(_ lowercase: String, at start: Int) -> Bool {
    html[start...].starts(with: lowercase.utf8) { $0 == $1 || ($0 &- 0x41 < 26 && $0 | 0x20 == $1) }
  }

  /// The place after the next `mark`, or the end of the text.
  private func end(of mark: String, from start: Int) -> Int {
    (start..<html.count).first { has(mark, at: $0) }.map { $0 + mark.utf8.count } ?? html.count
  }

  /// What each element's tags become: nothing, a space, a line break or a blank line.
  private static let elements: [String: String] = {
    let groups = [
      "": "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr q s samp small span strike "
        + "strong sub sup time tt u var wbr",
      " ": "area audio base button canvas col colgroup embed iframe img input label link map meta noscript "
        + "object option param path picture script select source style svg td textarea th track video",
      "\n": "br dd dt li tr",
      "\n\n":
        "address article aside blockquote body caption center details div dl fieldset figcaption figure "
        + "footer form h1 h2 h3 h4 h5 h6 head header hr html legend main nav ol p pre section summary table "
        + "tbody tfoot thead title ul",
    ]
    return groups.reduce(into: [:]) { elements, group in
      for name in group.value.split(separator: " ") { elements[String(name)] = group.key }
    }
  }()

  private static let entities: [String: UInt32] = {
    let cells = String(cString: glossa_html_entities()).split(separator: " ")
    return stride(from: 0, to: cells.count, by: 2).reduce(into: [:]) {
      $0[String(cells[$1])] = UInt32(cells[$1 + 1])
    }
  }()

  /// Old pages number punctuation as Windows-1252 does, and browsers follow them.
  private static let windowsMarks: [UInt32: Unicode.Scalar] = [
    128: "€", 133: "…", 145: "‘", 146: "’", 147: "“", 148: "”", 149: "•", 150: "–", 151: "—", 153: "™",
  ]
}
