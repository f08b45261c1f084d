import Glossa

/// Turns blocks in any encoding into blocks of valid UTF-8.
///
/// Text that announces no encoding is UTF-8, and any byte in it that cannot be is Windows-1252. That one
/// rule reads both encodings, and files glued together from the two, without reading to the end first.
final class TextDecoder {
  /// What stops the decoding, just after the text that was returned last.
  struct Obstacle: Error {
    let problem: String
    let remedy: Message
  }

  /// Stands for a byte that cannot be read, so that its row can be skipped. It is the last private-use character.
  static let damageMark: Unicode.Scalar = "\u{10FFFD}"

  private let source: any ByteSource
  private let marksDamage: Bool
  private let namedEncoding: String?
  private var encoding: TextEncoding?
  private var converter: SystemConverter?
  private var pending: [UInt8] = []
  private var obstacle: Obstacle?
  private var isAtStart = true
  private var isAtEnd = false

  /// Whether some bytes were taken for Windows-1252 without being told to.
  private(set) var hasGuessed = false

  /// The first such guess in the block that was returned last: its offset, and some words to check, in quotes.
  private(set) var firstGuess: (offset: Int, excerpt: String)?

  init(_ source: any ByteSource, options: ReadingOptions) {
    self.source = source
    (namedEncoding, marksDamage) = (options.encoding, options.skipsBadRows)
  }

  /// The encoding's name, where it is not plain UTF-8.
  var encodingTitle: String? {
    hasGuessed ? TextEncoding.windows1252.title : encoding == .utf8 ? nil : encoding?.title
  }

  /// The next block of text, which may be empty, or `nil` at the end.
  func read() throws -> [UInt8]? {
    if let obstacle { throw obstacle }
    guard !isAtEnd else { return nil }
    let block = try source.read() ?? []
    isAtEnd = block.isEmpty
    if pending.isEmpty { pending = block } else { pending += block }
    if isAtStart { try chooseEncoding() }
    firstGuess = nil
    var text = decodePending()
    if isAtStart, text.starts(with: [0xEF, 0xBB, 0xBF]) {
      text.removeFirst(3)
      firstGuess?.offset -= 3
    }
    isAtStart = false
    if isAtEnd, !pending.isEmpty { stop() }
    return text
  }

  private func chooseEncoding() throws {
    encoding = namedEncoding.map { TextEncoding(name: $0, head: pending) } ?? .announced(by: pending)
    if encoding == nil, let foreign = ForeignFile(head: pending) {
      throw Obstacle(problem: "this is \(foreign.name), not text", remedy: Message(text: foreign.remedy))
    }
    guard let encoding, encoding != .utf8 else { return }
    converter = encoding.converter()
    guard converter == nil else { return }
    throw Obstacle(
      problem: "this system does not know the encoding \(encoding.title.quoted())",
      remedy: "Pass \(setting: "encoding", "utf-8"), utf-16, windows-1252, or a name that `iconv -l` lists.")
  }

  private func decodePending() -> [UInt8] {
    if let conversion = converter?.convert(pending[...]) {
      pending = Array(pending.suffix(conversion.remainingCount))
      guard conversion.isStuck else { return conversion.text }
      guard let superset = encoding?.superset, let wider = superset.converter() else {
        stop()
        return conversion.text
      }
      encoding = superset
      converter = wider
      return conversion.text + decodePending()
    }
    let length = isAtEnd ? pending.count : UTF8Check.completeLength(of: pending)
    let whole = length == pending.count ? pending : Array(pending[..<length])
    pending = Array(pending[length...])
    return UTF8Check.isValid(whole) ? whole : whole.withUnsafeBufferPointer(repair)
  }

  /// Reads the bytes that are not UTF-8 as Windows-1252, or, if that is implausible, marks them
  /// or stops before the first.
  private func repair(_ bytes: Bytes) -> [UInt8] {
    let first = UTF8Check.firstInvalid(in: bytes, from: 0)
    var text = Array(bytes[..<first])
    let western =
      encoding == nil && WesternGuess.isPlausible(bytes, from: first)
      ? TextEncoding.windows1252.converter() : nil
    let isWestern = western != nil
    guard isWestern || marksDamage else {
      stop()
      return text
    }
    var position = first
    while position < bytes.count {
      text += western?.convert([bytes[position]]).text ?? Array(Self.damageMark.utf8)
      let next = UTF8Check.firstInvalid(in: bytes, from: position + 1)
      text += bytes[position + 1..<next]
      position = next
    }
    if isWestern, !hasGuessed {
      firstGuess = (first, WesternGuess.tellingWords(in: text, from: first))
    }
    hasGuessed = hasGuessed || isWestern
    return text
  }

  private func stop() {
    obstacle = Obstacle(
      problem: "the text here is not \(encoding?.title ?? "UTF-8, UTF-16 or Windows-1252")",
      remedy: namedEncoding == nil
        ? Self.encodingRemedy
        : "Save the file as UTF-8, or give \(setting: "encoding") another name that `iconv -l` lists.")
  }

  fileprivate static let encodingRemedy: Message =
    "Save the file as UTF-8, or name its encoding, as in \(setting: "encoding", "shift_jis"), gbk or windows-1251."
}

extension DataRow {
  /// Marks the row as damaged if the decoder has marked any of its bytes.
  mutating func checkDecoding() {
    func isMarked(_ text: String) -> Bool {
      text.withBytes { $0.position(of: 0xF4, in: $0.indices) < $0.count }
        && text.unicodeScalars.contains(TextDecoder.damageMark)
    }
    guard isMarked(text) || labels.contains(where: isMarked) || tags?.contains(where: isMarked) == true else {
      return
    }
    (text, labels) = ("", [])
    markDamaged("this row has bytes that are not UTF-8", remedy: TextDecoder.encodingRemedy)
  }
}
