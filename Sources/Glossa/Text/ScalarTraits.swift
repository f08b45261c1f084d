import CKernels

/// A scalar's properties in Unicode 15.0, whatever version the system has.
package struct ScalarTraits {
  /// The Word_Break property of UAX #29.
  enum WordClass: UInt8 {
    case other, carriageReturn, lineFeed, newline, extend, joiner, format, regionalIndicator, katakana
    case hebrewLetter, letter, singleQuote, doubleQuote, midNumberOrLetter, midLetter, midNumber, numeric
    case connector, space
  }

  /// The Sentence_Break property of UAX #29.
  enum SentenceClass: UInt8 {
    case other, carriageReturn, lineFeed, separator, extend, format, space, lower, upper, letter, numeric
    case fullStop, continuation, terminator, close
  }

  /// The General_Category property.
  package enum Category: UInt8 {
    case unassigned, uppercaseLetter, lowercaseLetter, titlecaseLetter, modifierLetter, otherLetter
    case nonspacingMark, spacingMark, enclosingMark, decimalNumber, letterNumber, otherNumber
    case connectorPunctuation, dashPunctuation, openPunctuation, closePunctuation, initialPunctuation
    case finalPunctuation, otherPunctuation, mathSymbol, currencySymbol, modifierSymbol, otherSymbol
    case spaceSeparator, lineSeparator, paragraphSeparator, control, format, surrogate, privateUse
  }

  private let bits: UInt32

  package init(_ scalar: Unicode.Scalar) { bits = glossa_scalar_traits(scalar.value) }

  var wordClass: WordClass { WordClass(rawValue: UInt8(bits & 31)) ?? .other }
  var sentenceClass: SentenceClass { SentenceClass(rawValue: UInt8(bits >> 5 & 15)) ?? .other }
  package var category: Category { Category(rawValue: UInt8(bits >> 9 & 31)) ?? .unassigned }
  var combiningClass: UInt8 { UInt8(truncatingIfNeeded: bits >> 14) }

  /// Whether this is an emoji or another Extended_Pictographic scalar.
  package var isPictographic: Bool { has(22) }
  var decomposes: Bool { has(23) }
  var folds: Bool { has(24) }
  var lowers: Bool { has(25) }
  /// Whether text that holds this scalar may change when it is put in NFC.
  var isUnstable: Bool { has(26) || combiningClass != 0 }
  /// Whether this is a Han, hiragana or katakana character.
  package var isIdeographic: Bool { has(27) }
  /// Whether this belongs to Thai, Lao, Khmer, Burmese or another alphabet written without spaces.
  package var isClustered: Bool { has(28) }
  package var isWhitespace: Bool { has(29) }

  package var isLetter: Bool { isIn(.uppercaseLetter, through: .otherLetter) }
  package var isUppercase: Bool { category == .uppercaseLetter || category == .titlecaseLetter }
  package var isMark: Bool { isIn(.nonspacingMark, through: .enclosingMark) }
  package var isNumber: Bool { isIn(.decimalNumber, through: .otherNumber) }
  package var isPunctuation: Bool { isIn(.connectorPunctuation, through: .otherPunctuation) }
  /// Whether this shows nothing by itself: white space, a control or a format character.
  package var isBlank: Bool { isIn(.spaceSeparator, through: .format) }

  private func has(_ bit: UInt32) -> Bool { bits &>> bit & 1 != 0 }

  private func isIn(_ first: Category, through last: Category) -> Bool {
    (first.rawValue...last.rawValue).contains(UInt8(bits >> 9 & 31))
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// The scalar that starts at `offset`, and where it ends. A byte that starts none reads as U+FFFD.
  @inlinable
  package func scalar(at offset: Int) -> (value: Unicode.Scalar, end: Int) {
    let lead = self[offset]
    if lead < 0x80 { return (Unicode.Scalar(lead), offset &+ 1) }
    let length = (~lead).leadingZeroBitCount
    guard length >= 2, length <= 4, offset &+ length <= count else { return ("\u{FFFD}", offset &+ 1) }
    var value = UInt32(lead & (0x7F &>> UInt8(truncatingIfNeeded: length)))
    for index in offset &+ 1..<offset &+ length { value = value &<< 6 | UInt32(self[index] & 0x3F) }
    return (Unicode.Scalar(value) ?? "\u{FFFD}", offset &+ length)
  }

  /// Whether one of U+4000 to U+9FFF starts at `offset`. These are nearly all the Han characters in use. They need
  /// no tables: none has a case or another canonical form, and none joins another in a word.
  @inline(__always)
  func hasHan(at offset: Int) -> Bool { offset &+ 3 <= count && self[offset] &- 0xE4 < 6 }

  @inlinable
  package func part(_ range: Range<Int>) -> Self { Self(rebasing: self[range]) }

  /// `range` without white space at either end.
  package func trimming(_ range: Range<Int>) -> Range<Int> {
    var start = range.lowerBound
    var end = range.upperBound
    while start < end, ScalarTraits(scalar(at: start).value).isWhitespace { start = scalar(at: start).end }
    while start < end {
      var last = end - 1
      while last > start, UTF8.isContinuation(self[last]) { last -= 1 }
      guard ScalarTraits(scalar(at: last).value).isWhitespace else { break }
      end = last
    }
    return Swift.min(start, end)..<end
  }
}
