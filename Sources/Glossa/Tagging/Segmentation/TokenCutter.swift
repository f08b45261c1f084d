/// Applies tokenization rules to one text. Tokens are ranges of its bytes.
struct TokenCutter {
  private typealias Junction = TokenizationRules.Junction

  private let text: UnsafeBufferPointer<UInt8>
  private let rules: TokenizationRules
  private var pieces: [Range<Int>] = []
  private var folded: [UInt8] = []

  /// No address is longer than this many pieces, which keeps the search for one linear.
  private static let longestAddress = 400

  static func tokens(in text: UnsafeBufferPointer<UInt8>, rules: TokenizationRules) -> [Range<Int>] {
    var cutter = TokenCutter(text: text, rules: rules)
    WordBreaks(text).forEachWord { word, _ in cutter.cut(word) }
    return cutter.joinedPieces()
  }

  // MARK: Cutting words into pieces

  private mutating func cut(_ word: Range<Int>) {
    folded.removeAll(keepingCapacity: true)
    Normalization.appendWord(text.part(word), foldingCase: true, to: &folded)
    var rest = word
    if let id = rules.doubleWords.id(of: folded) {
      return append(word, cutAt: offset(in: word, afterScalars: Int(rules.firstLengths[id])))
    }
    let hasMarks = folded.contains { $0 < 0x80 && ($0 | 0x20) &- 0x61 >= 26 && $0 &- 0x30 >= 10 }
    guard hasMarks, folded.count > 1, rules.wholeTokens.id(of: folded) == nil else {
      return pieces.append(word)
    }
    let folded = folded
    if let prefix = rules.patterns.prefixes.first(where: { folded.starts(with: $0.utf8) }) {
      rest = offset(in: word, afterScalars: prefix.unicodeScalars.count)..<word.upperBound
      append(word.lowerBound..<rest.lowerBound)
    }
    let suffix = rules.patterns.suffixes.first { folded.reversed().starts(with: $0.utf8.reversed()) }
    let length = text[rest].count { !UTF8.isContinuation($0) }
    let end = offset(in: rest, afterScalars: length - (suffix?.unicodeScalars.count ?? 0))
    cutAtMarks(rest.lowerBound..<end)
    append(end..<rest.upperBound)
  }

  private mutating func cutAtMarks(_ word: Range<Int>) {
    var start = word.lowerBound
    var position = word.lowerBound
    while position < word.upperBound, !rules.cuts.isEmpty {
      let end = text.scalar(at: position).end
      if rules.cuts.contains(junction(at: position..<end)) {
        append(start..<end, cutAt: position)
        start = end
      }
      position = end
    }
    append(start..<word.upperBound)
  }

  private mutating func append(_ piece: Range<Int>, cutAt offset: Int? = nil) {
    let middle = offset ?? piece.upperBound
    if piece.lowerBound < middle { pieces.append(piece.lowerBound..<middle) }
    if middle < piece.upperBound { pieces.append(middle..<piece.upperBound) }
  }

  private func offset(in range: Range<Int>, afterScalars count: Int) -> Int {
    var offset = range.lowerBound
    var left = count
    while left > 0, offset < range.upperBound {
      offset = text.scalar(at: offset).end
      left = left - 1
    }
    return offset
  }

  // MARK: Joining pieces into tokens

  private mutating func joinedPieces() -> [Range<Int>] {
    var tokens: [Range<Int>] = []
    var first = 0
    while first < pieces.count {
      var last = first
      if touchesNext(first) || rules.patterns.joinsAcrossSpaces {
        last = endOfAddress(from: first) ?? endOfWholeToken(from: first)
        while touchesNext(last), isBound(last) { last += 1 }
      }
      tokens.append(pieces[first].lowerBound..<pieces[last].upperBound)
      first = last + 1
    }
    return tokens
  }

  private func touchesNext(_ piece: Int) -> Bool {
    piece + 1 < pieces.count && pieces[piece].upperBound == pieces[piece + 1].lowerBound
  }

  /// The last piece of the longest whole token that starts with the piece `first`.
  private mutating func endOfWholeToken(from first: Int) -> Int {
    var last: Int = first
    var scratch: [UInt8] = []
    swap(&scratch, &folded)
    rules.wholeTokens.forEachMatch(in: &scratch) { count, phrase in
      guard first + count < pieces.count else { return false }
      if count > 0, !touchesNext(first + count - 1) { phrase.append(0x20) }
      Normalization.appendWord(text.part(pieces[first + count]), foldingCase: true, to: &phrase)
      return true
    } found: { _, count in
      last = first + count - 1
    }
    folded = scratch
    return last
  }

  /// The last piece of the web or e-mail address that starts with the piece `first`, if one does.
  private func endOfAddress(from first: Int) -> Int? {
    guard rules.patterns.keepsAddresses, !isMark(first) else { return nil }
    let isWeb = TokenizationRules.startsWebAddress(text[pieces[first].lowerBound...])
    let marks = isWeb ? "-._~:/?#@!$&*+,;=%".utf8 : "-._+@".utf8
    var piece: Int = first
    var last: Int = first
    var atSign: Int? = nil
    while touchesNext(piece), piece - first < Self.longestAddress {
      piece += 1
      let byte = text[pieces[piece].lowerBound]
      guard byte < 0x80, !isMark(piece) || marks.contains(byte) else { break }
      if byte == UInt8(ascii: "@") { atSign = pieces[piece].lowerBound }
      if !isMark(piece) || byte == UInt8(ascii: "/") { last = piece }
    }
    let domain = atSign.map { text[min($0, pieces[last].upperBound)..<pieces[last].upperBound] }
    return isWeb || domain?.contains(UInt8(ascii: ".")) == true ? last : nil
  }

  /// Whether a pattern binds a piece to the next, which it touches.
  private func isBound(_ piece: Int) -> Bool {
    let left = pieces[piece]
    let right = pieces[piece + 1]
    switch (isMark(piece), isMark(piece + 1)) {
    case (false, false): return false
    case (true, false): return rules.joins.contains(junction(at: left))
    case (false, true): return rules.joins.contains(junction(at: right))
    case (true, true):
      return text[left].elementsEqual(text[right])
        && rules.patterns.repeatedMarks.contains { $0.utf8.elementsEqual(text[left]) }
    }
  }

  private func isMark(_ piece: Int) -> Bool {
    let (scalar, end) = text.scalar(at: pieces[piece].lowerBound)
    return end == pieces[piece].upperBound && Junction.isMark(scalar)
  }

  private func junction(at mark: Range<Int>) -> Junction {
    let previous = text[..<mark.lowerBound].lastIndex { !UTF8.isContinuation($0) }
    return Junction(
      before: .init(previous.map { text.scalar(at: $0).value }), mark: text.scalar(at: mark.lowerBound).value,
      after: .init(mark.upperBound < text.count ? text.scalar(at: mark.upperBound).value : nil))
  }
}

extension TokenizationRules.Junction {
  /// Whether a scalar is punctuation or a symbol.
  package static func isMark(_ scalar: Unicode.Scalar) -> Bool {
    let traits = ScalarTraits(scalar)
    return !(traits.isLetter || traits.isNumber || traits.isMark || traits.isBlank)
  }
}
