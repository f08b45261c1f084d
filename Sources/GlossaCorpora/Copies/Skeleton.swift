import Glossa

/// What is left of a text without its letter case, spacing, markup, punctuation, numbers and web addresses.
///
/// Reuse one to save allocations.
struct Skeleton {
  /// A hash of each word. An emoji is a word, and so is each character of a script without spaces.
  private(set) var words: [UInt32] = []
  /// A hash of all the words' letters, which does not depend on where the spaces are.
  private(set) var letters: UInt64 = 0

  private var loneCharacterCount = 0
  private var html = HTMLText()
  private var folded: [UInt8] = []

  /// The length in words, where two characters of a script without spaces make one.
  var length: Int { words.count - loneCharacterCount / 2 }

  /// - Parameter limit: How many of the text's bytes to read, at most.
  mutating func read(_ text: String, limit: Int = .max) {
    var bytes: [UInt8] = []
    swap(&bytes, &folded)
    text.withBytes { whole in
      let source = whole.part(0..<min(limit, whole.count))
      guard html.read(source) else { return TextIdentity.fold(source, into: &bytes) }
      html.bytes.withUnsafeBufferPointer { TextIdentity.fold($0, into: &bytes) }
    }
    bytes.withUnsafeBufferPointer { bytes in
      // Where most of a text is numbers, they are what it says.
      if scan(bytes, keepingNumbers: false) > words.count { _ = scan(bytes, keepingNumbers: true) }
    }
    if words.isEmpty, text.utf8.count <= limit { letters = TextIdentity.hash(of: text) }
    swap(&bytes, &folded)
  }

  private static let multiplier: UInt64 = 0x9E37_79B9_7F4A_7C15

  /// Finds the words, and returns how many numbers and addresses it left out. A date or a price counts once.
  private mutating func scan(_ bytes: Bytes, keepingNumbers: Bool) -> Int {
    words.removeAll(keepingCapacity: true)
    loneCharacterCount = 0
    var all: UInt64 = 0
    var leftOutCount = 0
    var followsNumber = false
    var position = 0
    while position < bytes.count {
      let start = position
      let before = all
      var word: UInt64 = 0
      var digitCount = 0
      func take(_ value: UInt32) {
        word = (word &+ UInt64(value)) &* Self.multiplier
        all = ((all ^ all &>> 29) &+ UInt64(value)) &* Self.multiplier
      }
      while position < bytes.count {
        let byte = bytes[position]
        if byte &- UInt8(ascii: "a") < 26 || byte.isDigit {
          take(UInt32(byte))
          digitCount &+= byte.isDigit ? 1 : 0
          position &+= 1
          continue
        }
        guard byte >= 0x80 else { break }
        let (scalar, end) = bytes.scalar(at: position)
        let traits = ScalarTraits(scalar)
        let standsAlone = traits.isIdeographic || traits.isClustered || traits.isPictographic
        guard standsAlone ? position == start : traits.isLetter || traits.isMark || traits.isNumber else {
          break
        }
        take(scalar.value)
        position = end
        digitCount += traits.isNumber ? 1 : 0
        guard standsAlone else { continue }
        loneCharacterCount += 1
        break
      }
      guard position > start else {
        followsNumber = followsNumber && !bytes[position].isBlank
        position = bytes.scalar(at: position).end
        continue
      }
      let isAddress = position - start <= 5 && Self.startsAddress(bytes, at: start, wordEnd: position)
      // "3rd" and "x7741" are numbers, but "mp3" is a word.
      let isNumber = digitCount > 0 && (digitCount >= 3 || bytes[start].isDigit || bytes[start] >= 0x80)
      if keepingNumbers || !(isAddress || isNumber) {
        words.append(UInt32(truncatingIfNeeded: word &>> 32))
        // A space, which stands after most words, needs no look of its own.
        if position < bytes.count, bytes[position] == .space { position &+= 1 }
        followsNumber = false
      } else {
        all = before
        leftOutCount += followsNumber ? 0 : 1
        followsNumber = true
        if isAddress { position = bytes[position...].firstIndex(where: \.isBlank) ?? bytes.count }
      }
    }
    letters = all
    return leftOutCount
  }

  /// Whether a word is the start of "http://", "https://" or "www.".
  private static func startsAddress(_ bytes: Bytes, at start: Int, wordEnd: Int) -> Bool {
    guard wordEnd + 1 < bytes.count else { return false }
    let isScheme = bytes[wordEnd] == UInt8(ascii: ":") && bytes[wordEnd + 1] == UInt8(ascii: "/")
    let isHost =
      bytes[wordEnd] == UInt8(ascii: ".") && wordEnd - start == 3 && bytes[start + 1] == UInt8(ascii: "w")
    return (isScheme || isHost) && TokenizationRules.startsWebAddress(bytes[start...])
  }
}
