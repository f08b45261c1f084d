/// Reads texts as the normalized words that terms are made of. It is one thread's scratch memory.
package struct WordReader {
  /// What every reader of one model shares.
  package struct Rules: Sendable {
    package let settings: TermSettings
    fileprivate let stopWords: StringTable?

    package init(_ settings: TermSettings) {
      self.settings = settings
      let words = settings.stopWords.map { Normalization.word($0, foldingCase: settings.foldsCase) }
      stopWords = words.isEmpty ? nil : StringTable(words)
    }

    fileprivate func keeps(_ word: UnsafeBufferPointer<UInt8>) -> Bool {
      word.count { !UTF8.isContinuation($0) } >= settings.minimumWordLength && stopWords?.id(of: word) == nil
    }
  }

  private let rules: Rules
  private var html = HTMLText()
  private var hadMarkup = false
  private var plain: [UInt8] = []

  package init(_ rules: Rules) { self.rules = rules }

  /// Calls `body` with each word that is kept, and its place in the text without markup.
  @inline(__always)
  mutating func forEachWord(in text: String, _ body: (UnsafeBufferPointer<UInt8>, Range<Int>) -> Void) {
    load(text)
    let (rules, foldsCase) = (rules, rules.settings.foldsCase)
    let keepsAll = rules.stopWords == nil && rules.settings.minimumWordLength <= 1
    if rules.settings.cutsPlainWords { return forEachPlainWord(body) }
    var normalized: [UInt8] = []
    plain.withUnsafeBufferPointer { text in
      WordBreaks(text).forEachWord { range, isASCII in
        if isASCII {
          let word = UnsafeBufferPointer(
            start: text.baseAddress?.advanced(by: range.lowerBound), count: range.count)
          if keepsAll || rules.keeps(word) { body(word, range) }
        } else {
          normalized.removeAll(keepingCapacity: true)
          Normalization.appendWord(text.part(range), foldingCase: foldsCase, to: &normalized)
          normalized.withUnsafeBufferPointer { if keepsAll || rules.keeps($0) { body($0, range) } }
        }
      }
    }
  }

  @inline(never)
  private func forEachPlainWord(_ body: (UnsafeBufferPointer<UInt8>, Range<Int>) -> Void) {
    plain.withUnsafeBufferPointer { text in
      for range in PlainWords.ranges(in: text) {
        PlainWords.withNormalized(text.part(range), lowercased: rules.settings.foldsCase) {
          if rules.keeps($0) { body($0, range) }
        }
      }
    }
  }

  /// Appends the id of each word of `text`, adding new words to `table`.
  package mutating func appendWords(of text: String, to ids: inout [UInt32], table: inout StringTable.Builder)
  {
    forEachWord(in: text) { word, _ in ids.append(table.insert(word)) }
  }

  /// The words of `text` that are kept, with their UTF-8 offsets in it.
  package mutating func words(in text: String) -> [(word: String, range: Range<Int>)] {
    var words: [(word: String, range: Range<Int>)] = []
    forEachWord(in: text) { words.append((String(decoding: $0, as: UTF8.self), $1)) }
    return hadMarkup ? words.map { ($0.word, html.source(of: $0.range)) } : words
  }

  /// Puts the text in `plain`, without markup, and with ASCII letters folded in one quick pass.
  private mutating func load(_ text: String) {
    var text = text
    plain.removeAll(keepingCapacity: true)
    text.withUTF8 { source in
      hadMarkup = rules.settings.markup == .html && html.read(source)
      if hadMarkup { plain += html.bytes } else { plain += source }
    }
    guard rules.settings.foldsCase else { return }
    plain.withUnsafeMutableBufferPointer { buffer in
      let bytes = buffer
      for index in bytes.indices { bytes[index] |= bytes[index] &- 0x41 < 26 ? 0x20 : 0 }
    }
  }
}
