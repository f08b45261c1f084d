import Glossa

/// What English words, pairs of words and faces do to the feeling of a sentence.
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

  static let english = SentimentLexicon()

  private var roles: [String: Role] = [:]
  private var pairs: [String: [String: Role]] = [:]
  /// Beginnings of words, under their first three bytes, which rule out most words at once.
  private var stems: [String: [(stem: String, role: Role)]] = [:]
  private var emoji: [Unicode.Scalar: Float] = [:]
  /// Faces made of punctuation, by their first byte.
  private var emoticons = [[(face: [UInt8], valence: Float)]](repeating: [], count: 128)

  private init() {
    for (role, list) in Self.words.map({ (Role.valence($0), $1) }) + Self.modifiers {
      for entry in list.utf8.split(separator: UInt8(ascii: " ")) { add(String(Substring(entry)), as: role) }
    }
    for (valence, list) in Self.faces {
      for face in list.split(separator: " ") {
        guard let first = face.unicodeScalars.first else { continue }
        if first.isASCII {
          emoticons[Int(first.value)].append((Array(face.utf8), valence))
        } else {
          emoji[first] = valence
        }
      }
    }
  }

  private mutating func add(_ entry: String, as role: Role) {
    let stem = String(entry.dropLast())
    if entry.hasSuffix("*") {
      stems[Self.key(ofStem: stem), default: []].append((stem, role))
    } else if entry.hasSuffix("~") {
      let base = stem.hasSuffix("e") ? String(stem.dropLast()) : stem
      for form in [stem, stem + "s", base + "es", base + "ed", base + "ing"] {
        roles[form] = roles[form] ?? role
      }
    } else if let gap = entry.utf8.firstIndex(of: UInt8(ascii: "_")) {
      pairs[String(entry[..<gap]), default: [:]][String(entry[gap...].dropFirst())] = role
    } else {
      roles[entry] = role
    }
  }

  private static func key(ofStem word: String) -> String {
    String(decoding: word.utf8.prefix(3), as: UTF8.self)
  }

  /// The role of a word in lower case, or of an emoji with any skin tone.
  func role(of word: String) -> Role? {
    if let first = word.unicodeScalars.first, !first.isASCII { return emoji[first].map(Role.valence) }
    return roles[word] ?? stems[Self.key(ofStem: word)]?.first { word.utf8.starts(with: $0.stem.utf8) }?.role
  }

  func role(of word: String, before next: String) -> Role? { pairs[word]?[next] }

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
