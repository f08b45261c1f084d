import Glossa

/// What one language's words, pairs of words and faces do to the feeling of a sentence.
struct SentimentLexicon: Sendable {
  enum Role: Equatable {
    /// Has a feeling of its own, from -3 to 3.
    case valence(Float)
    /// Turns the next few words around: "not".
    case negator
    /// Multiplies the next word's valence: "very".
    case degree(Float)
    /// Makes what follows count for more than what went before: "but".
    case contrast
    /// Starts a clause that is granted or supposed rather than claimed: "although", "if".
    case concession
  }

  /// A kind of word on which a sentence's sign can turn. What each does is for the classifier to learn.
  enum Hinge: String {
    case never, nothing, without, hardly, cannot, farFrom
    case more, less, better, worse, than, enough, too, only, even, ever, again, anymore
    case wish, expect, `if`, would, could, usedTo, fail, stop, believe
    case although, until, instead, actually, and
  }

  struct Entry: Equatable {
    var role: Role?
    var hinge: Hinge?
  }

  /// Entries with spaces between them. "admir*" stands for every word that starts so, "love~" for that word's
  /// inflections, and "can't_wait" for two words in a row. A word in full overrules a pattern.
  struct Lists: Sendable {
    /// Words by their valence, from -3 to 3.
    let words: [(valence: Float, list: String)]
    /// Words that change the valence of others.
    let modifiers: [(role: Role, list: String)]
    /// Words and pairs in full, which may have a role as well.
    let hinges: [(hinge: Hinge, list: String)]
    let inflections: @Sendable (String) -> [String]
  }

  static let english = SentimentLexicon(.english)
  static let spanish = SentimentLexicon(.spanish)

  private var entries: [String: Entry] = [:]
  private var pairs: [String: [String: Entry]] = [:]
  /// Beginnings of words, under their first three bytes, which rule out most words at once.
  private var stems: [UInt32: [(stem: String, role: Role)]] = [:]
  private var emoji: [Unicode.Scalar: Float] = [:]
  /// Faces made of punctuation, by their first byte.
  private var emoticons = [[(face: [UInt8], valence: Float)]](repeating: [], count: 128)

  private init(_ lists: Lists) {
    func items(_ list: String) -> [String] {
      list.utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)) }
    }
    for (role, list) in lists.words.map({ (Role.valence($0), $1) }) + lists.modifiers {
      for item in items(list) {
        let stem = String(item.dropLast())
        if item.hasSuffix("*") {
          stems[Self.key(ofStem: stem), default: []].append((stem, role))
        } else if item.hasSuffix("~") {
          for form in lists.inflections(stem) where entries[form] == nil { entries[form] = Entry(role: role) }
        } else {
          change(item) { $0.role = role }
        }
      }
    }
    for (hinge, list) in lists.hinges {
      for item in items(list) { change(item) { $0.hinge = hinge } }
    }
    for (valence, list) in Self.faces {
      for face in items(list) {
        guard let first = face.unicodeScalars.first else { continue }
        if first.isASCII {
          emoticons[Int(first.value)].append((Array(face.utf8), valence))
        } else {
          emoji[first] = valence
        }
      }
    }
  }

  private mutating func change(_ item: String, _ edit: (inout Entry) -> Void) {
    if let gap = item.utf8.firstIndex(of: UInt8(ascii: "_")) {
      edit(&pairs[String(item[..<gap]), default: [:]][String(item[gap...].dropFirst()), default: Entry()])
    } else {
      var entry = entry(of: item)
      edit(&entry)
      entries[item] = entry
    }
  }

  private static func key(ofStem word: String) -> UInt32 {
    word.utf8.prefix(3).reduce(0) { $0 << 8 | UInt32($1) }
  }

  /// What is known of a word that is plainly spelled.
  func entry(of word: String) -> Entry {
    entries[word]
      ?? Entry(role: stems[Self.key(ofStem: word)]?.first { word.utf8.starts(with: $0.stem.utf8) }?.role)
  }

  func entry(of word: String, before next: String) -> Entry? { pairs[word]?[next] }

  /// The valence of an emoji with any skin tone.
  func valence(ofEmoji mark: String) -> Float? { mark.unicodeScalars.first.flatMap { emoji[$0] } }

  /// The face such as ":-)" that starts at `start`, unless a letter or digit goes on from it.
  func emoticon(in text: UnsafeBufferPointer<UInt8>, at start: Int) -> (valence: Float, end: Int)? {
    guard text[start] < 0x80 else { return nil }
    for (face, valence) in emoticons[Int(text[start])] where text[start...].starts(with: face) {
      let end = start + face.count
      let next = end < text.count ? ScalarTraits(text.scalar(at: end).value) : nil
      if next?.isLetter != true && next?.isNumber != true { return (valence, end) }
    }
    return nil
  }
}
