import CKernels

/// Reads texts as the normalized words that terms are made of. It is one thread's scratch memory,
/// which a copy would share.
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

  /// A growing list that, unlike an array, checks neither ownership nor exclusivity for each word.
  ///
  /// A word's normalized form is in `storage`, and its place is in the text without markup.
  private struct WordList {
    private var memory = MutableBuffer<glossa_word>(uninitializedCount: 2 * glossa_least_word_room)
    var count = 0

    /// Valid until the next word is appended.
    var all: UnsafeMutableBufferPointer<glossa_word> { .init(start: memory.start, count: count) }

    @inline(__always)
    mutating func append(_ bytes: Range<Int>, at place: Range<Int>) {
      if count == memory.count { grow() }
      memory.start[count] = glossa_word(
        start: bytes.lowerBound, end: bytes.upperBound, place_start: place.lowerBound,
        place_end: place.upperBound)
      count &+= 1
    }

    /// Appends the words from `position` on for as long as they are ordinary ASCII, and moves it past them.
    mutating func appendASCII(of text: UnsafeBufferPointer<UInt8>, from position: inout Int) {
      repeat {
        if isShortOfRoom { grow() }
        count += glossa_cut_ascii(
          text.baseAddress, text.count, &position, memory.start + count, memory.count - count)
      } while isShortOfRoom && position < text.count
    }

    private var isShortOfRoom: Bool { memory.count - count < glossa_least_word_room }

    @inline(never)
    private mutating func grow() { memory = memory.grown(to: 4 * memory.count) }
  }

  private let rules: Rules
  private var html = HTMLText()
  private var hadMarkup = false
  /// The text without markup, then the words that normalizing changed, then padding.
  private var storage: [UInt8] = []
  private var respelled: [UInt8] = []
  private var words = WordList()

  package init(_ rules: Rules) { self.rules = rules }

  /// Calls `body` with the words that are kept, which last for that call.
  @inline(__always)
  mutating func withWords(in text: String, _ body: (WordSpans) -> Void) {
    read(text)
    let words = words.all
    storage.withUnsafeBufferPointer { storage in
      guard let start = storage.baseAddress else { return }
      body(WordSpans(bytes: start, words: UnsafeBufferPointer(words)))
    }
  }

  /// Appends the id of each word of `text`, adding new words to `table`.
  package mutating func appendWords(of text: String, to ids: inout [UInt32], table: inout StringTable.Builder)
  {
    withWords(in: text) { table.insert($0, appendingIDsTo: &ids) }
  }

  /// The words of `text` that are kept, with their UTF-8 offsets in it.
  package mutating func words(in text: String) -> [(word: String, range: Range<Int>)] {
    read(text)
    return words.all.map { word in
      let bytes = storage[word.start..<word.end]
      let place = word.place_start..<word.place_end
      return (String(decoding: bytes, as: UTF8.self), hadMarkup ? html.source(of: place) : place)
    }
  }

  /// Finds all the words before any is looked up, so that the lookups' cache misses overlap.
  private mutating func read(_ text: String) {
    load(text)
    words.count = 0
    respelled.removeAll(keepingCapacity: true)
    Self.cut(storage, by: rules, into: &words, respelled: &respelled)
    storage += respelled
    storage += repeatElement(0, count: WordSpans.padding)
    guard rules.stopWords != nil || rules.settings.minimumWordLength > 1 else { return }
    let all = words.all
    let rules = rules
    words.count = storage.withUnsafeBufferPointer { storage in
      all.reduce(into: 0) { count, word in
        all[count] = word
        count += rules.keeps(storage.part(word.start..<word.end)) ? 1 : 0
      }
    }
  }

  private static func cut(
    _ text: [UInt8], by rules: Rules, into words: inout WordList, respelled: inout [UInt8]
  ) {
    let foldsCase = rules.settings.foldsCase
    text.withUnsafeBufferPointer { text in
      if let lemmatizer = rules.lemmatizer {
        for (lemma, place) in lemmatizer.lemmas(inPlain: text) where !lemma.isEmpty {
          let start = text.count + respelled.count
          respelled += Normalization.word(lemma, foldingCase: foldsCase).utf8
          words.append(start..<text.count + respelled.count, at: place)
        }
      } else if rules.settings.cutsPlainWords {
        for place in PlainWords.ranges(in: text) {
          let start = text.count + respelled.count
          PlainWords.withNormalized(text.part(place), lowercased: foldsCase) { respelled += $0 }
          words.append(start..<text.count + respelled.count, at: place)
        }
      } else {
        var position = 0
        while position < text.count {
          words.appendASCII(of: text, from: &position)
          let stretch = position..<endOfUnusualStretch(in: text, from: position)
          position = stretch.upperBound
          WordBreaks(text.part(stretch)).forEachWord { range, isASCII in
            let place = stretch.lowerBound &+ range.lowerBound..<stretch.lowerBound &+ range.upperBound
            guard !isASCII, !(place.count == 3 && text.hasHan(at: place.lowerBound)) else {
              return words.append(place, at: place)
            }
            let start = text.count + respelled.count
            Normalization.appendWord(text.part(place), foldingCase: foldsCase, to: &respelled)
            words.append(start..<text.count + respelled.count, at: place)
          }
        }
      }
    }
  }

  /// The place after the next blank that ASCII follows. No word spans a blank, so a text can be cut there.
  private static func endOfUnusualStretch(in text: UnsafeBufferPointer<UInt8>, from start: Int) -> Int {
    var end = start &+ 1
    while end < text.count, text[end &- 1] > 0x20 || text[end] > 0x7E { end &+= 1 }
    return min(end, text.count)
  }

  /// Puts the text in `storage`, without markup, and with ASCII letters folded in one quick pass.
  private mutating func load(_ text: String) {
    var text = text
    storage.removeAll(keepingCapacity: true)
    text.withUTF8 { source in
      storage.reserveCapacity(source.count + WordSpans.padding)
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
