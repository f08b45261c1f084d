/// Reads texts as the normalized words that terms are made of. It is one thread's scratch memory.
package struct WordReader {
  /// What every reader of one model shares.
  package struct Rules: Sendable {
    package let settings: TermSettings
    /// If there is one, it cuts the words, and each is read as its lemma.
    package let lemmatizer: Lemmatizer?
    fileprivate let stopWords: StringTable?

    package init(_ settings: TermSettings, lemmatizer: Lemmatizer? = nil) {
      self.settings = settings
      self.lemmatizer = lemmatizer
      let words = settings.stopWords.map { Normalization.word($0, foldingCase: settings.foldsCase) }
      stopWords = words.isEmpty ? nil : StringTable(words)
    }

    fileprivate func keeps(_ word: UnsafeBufferPointer<UInt8>) -> Bool {
      word.count { !UTF8.isContinuation($0) } >= settings.minimumWordLength && stopWords?.id(of: word) == nil
    }
  }

  private struct Word {
    /// Where its normalized form is in `storage`.
    var bytes: Range<Int>
    /// Where it stands in the text without markup.
    var place: Range<Int>
  }

  private let rules: Rules
  private var html = HTMLText()
  private var hadMarkup = false
  /// The text without markup, then the words that normalizing changed, then padding.
  private var storage: [UInt8] = []
  private var words: [Word] = []

  package init(_ rules: Rules) { self.rules = rules }

  /// Calls `body` with each word that is kept.
  @inline(__always)
  mutating func forEachWord(in text: String, _ body: (StringKey) -> Void) {
    read(text)
    storage.withUnsafeBufferPointer { storage in
      guard let start = storage.baseAddress else { return }
      for word in words {
        body(
          StringKey(
            padded: start + word.bytes.lowerBound, count: word.bytes.upperBound &- word.bytes.lowerBound))
      }
    }
  }

  /// Appends the id of each word of `text`, adding new words to `table`.
  package mutating func appendWords(of text: String, to ids: inout [UInt32], table: inout StringTable.Builder)
  {
    forEachWord(in: text) { ids.append(table.insert($0)) }
  }

  /// The words of `text` that are kept, with their UTF-8 offsets in it.
  package mutating func words(in text: String) -> [(word: String, range: Range<Int>)] {
    read(text)
    return words.map {
      (String(decoding: storage[$0.bytes], as: UTF8.self), hadMarkup ? html.source(of: $0.place) : $0.place)
    }
  }

  /// Finds all the words before any is looked up, so that the lookups' cache misses overlap.
  private mutating func read(_ text: String) {
    load(text)
    var (found, respelled): ([Word], [UInt8]) = ([], [])
    swap(&found, &words)
    found.removeAll(keepingCapacity: true)
    found.reserveCapacity(32)
    let foldsCase = rules.settings.foldsCase
    storage.withUnsafeBufferPointer { text in
      func add(at place: Range<Int>, spelling: (inout [UInt8]) -> Void) {
        let start = text.count + respelled.count
        spelling(&respelled)
        found.append(Word(bytes: start..<text.count + respelled.count, place: place))
      }
      if let lemmatizer = rules.lemmatizer {
        for (lemma, place) in lemmatizer.lemmas(inPlain: text) where !lemma.isEmpty {
          add(at: place) { $0 += Normalization.word(lemma, foldingCase: foldsCase).utf8 }
        }
        return
      }
      guard !rules.settings.cutsPlainWords else {
        for place in PlainWords.ranges(in: text) {
          add(at: place) { bytes in
            PlainWords.withNormalized(text.part(place), lowercased: foldsCase) { bytes += $0 }
          }
        }
        return
      }
      WordBreaks(text).forEachWord { place, isASCII in
        guard !isASCII else { return found.append(Word(bytes: place, place: place)) }
        add(at: place) { Normalization.appendWord(text.part(place), foldingCase: foldsCase, to: &$0) }
      }
    }
    storage += respelled
    storage += repeatElement(0, count: StringKey.padding)
    if rules.stopWords != nil || rules.settings.minimumWordLength > 1 {
      storage.withUnsafeBufferPointer { storage in found.removeAll { !rules.keeps(storage.part($0.bytes)) } }
    }
    swap(&found, &words)
  }

  /// Puts the text in `storage`, without markup, and with ASCII letters folded in one quick pass.
  private mutating func load(_ text: String) {
    var text = text
    storage.removeAll(keepingCapacity: true)
    text.withUTF8 { source in
      storage.reserveCapacity(source.count + StringKey.padding)
      hadMarkup = rules.settings.markup == .html && html.read(source)
      if hadMarkup { storage += html.bytes } else { storage += source }
    }
    guard rules.settings.foldsCase, rules.lemmatizer == nil else { return }
    storage.withUnsafeMutableBufferPointer { buffer in
      let bytes = buffer
      for index in bytes.indices { bytes[index] |= bytes[index] &- 0x41 < 26 ? 0x20 : 0 }
    }
  }
}
