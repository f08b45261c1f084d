import Glossa

/// What each of some texts has, as numbers: its words, the word that opens it, the one that closes it, and
/// whether it lacks capitals.
package struct TextTraits: Sendable {
  /// One thing that a text may have.
  package enum Trait: Equatable, Sendable {
    case noCapitals
    case word(String)
    case opening(String)
    case closing(String)
  }

  package struct Text: Hashable, Sendable {
    /// The length of the whole text in UTF-8.
    let length: Int
    /// The traits of its distinct words.
    package let words: [Int]
    /// Its other traits.
    package let others: [Int]

    /// The numbers are folded into one first, since `Hasher` takes longer over a word than reading it does.
    package func hash(into hasher: inout Hasher) {
      hasher.combine(words.reduce(length) { $0 &* 31 &+ $1 })
    }
  }

  /// Of a longer text, the start and the end are read.
  static let longestExcerpt = 1200

  package let texts: [Text]
  /// How many of the texts have each trait.
  package let counts: [Int]
  private let spellings: StringTable

  /// Trait 0 is the lack of capitals. Word w has 3w + 1 anywhere, 3w + 2 at the start and 3w + 3 at the end.
  package init(_ texts: [String]) {
    var settings = TermSettings()
    settings.markup = .html
    var reader = WordReader(WordReader.Rules(settings))
    var table = StringTable.Builder()
    var ids: [UInt32] = []
    var lastTexts: [Int] = []
    var counts = [0]
    self.texts = texts.enumerated().map { index, whole in
      let text = Self.excerpt(of: whole)
      ids.removeAll(keepingCapacity: true)
      reader.appendWords(of: text, to: &ids, table: &table)
      counts += repeatElement(0, count: 3 * (table.count - lastTexts.count))
      lastTexts += repeatElement(-1, count: table.count - lastTexts.count)
      var words: [Int] = []
      words.reserveCapacity(ids.count)
      for id in ids where lastTexts[Int(id)] != index {
        lastTexts[Int(id)] = index
        words.append(3 * Int(id) + 1)
      }
      var others = Self.lacksCapitals(text) ? [0] : []
      if let first = ids.first, let last = ids.last { others += [3 * Int(first) + 2, 3 * Int(last) + 3] }
      for trait in words { counts[trait] += 1 }
      for trait in others { counts[trait] += 1 }
      return Text(length: whole.utf8.count, words: words, others: others)
    }
    self.counts = counts
    spellings = table.table()
  }

  package subscript(trait: Int) -> Trait {
    guard trait > 0 else { return .noCapitals }
    let word = spellings[(trait - 1) / 3]
    return trait % 3 == 1 ? .word(word) : trait % 3 == 2 ? .opening(word) : .closing(word)
  }

  /// A hash of a trait that is the same for any texts. Model files store it, so it can never change.
  func key(of trait: Int) -> UInt32 {
    guard trait > 0 else { return 0 }
    var hasher = ContentHasher()
    hasher.combine(UInt64(trait % 3))
    hasher.combine(bytes: UnsafeRawBufferPointer(spellings.bytes(at: (trait - 1) / 3)))
    return UInt32(truncatingIfNeeded: hasher.value)
  }

  private static func excerpt(of text: String) -> String {
    let bytes = text.utf8
    guard bytes.count > longestExcerpt else { return text }
    let start = Array(bytes.prefix(2 * longestExcerpt / 3))
    let end = Array(bytes.suffix(longestExcerpt / 3))
    // Half a word would be a rare one, and half a character no text.
    let space = UInt8(ascii: " ")
    let cut = start.lastIndex(of: space) ?? start.lastIndex { !UTF8.isContinuation($0) } ?? 0
    let resumption = end.firstIndex(of: space) ?? end.firstIndex { !UTF8.isContinuation($0) } ?? 0
    return String(decoding: start[..<cut] + [space] + end[resumption...], as: UTF8.self)
  }

  private static func lacksCapitals(_ text: String) -> Bool {
    !text.utf8.contains { (0x41...0x5A).contains($0) } && text.utf8.contains { (0x61...0x7A).contains($0) }
  }
}
