import Glossa

/// A span as an annotation tool gives it: by two numbers whose meaning the file seldom states.
struct OffsetSpan: Sendable {
  var start: Int
  /// The end or the length.
  var end: Int
  var label: String
  /// The text that the tool says the span covers, if it says.
  var text: String?
  /// What is often the span's text, but may be its meaning, as "New York" is for "NYC".
  var quote: String?
  /// A second string of the span, which may be its text. If ``label`` is the text, this is the label.
  var otherString: String?
  /// The reading that the file's names suggest. It stands unless the spans plainly fit another.
  var presumed = OffsetReading()
  /// The UTF-8 range of the row's tokens that have these offsets, if the span names them too.
  var rangeOfTokens: Range<Int>?
}

/// One way to understand the two numbers of a span.
struct OffsetReading: Hashable, Sendable {
  enum Unit: CaseIterable {
    case codePoints, utf16, utf8, words
    /// Runs of letters and digits, and each other mark alone.
    case wordsAndMarks

    var countsWords: Bool { self == .words || self == .wordsAndMarks }
  }

  var unit = Unit.codePoints
  var end = ReadingOptions.SpanEnd.exclusive
  /// The number of the first position, which is 1 in R and Julia.
  var origin = 0
  /// Whether CRLF is one position, as it is in a browser.
  var joinsCRLF = false
  /// Whether a lone LF is two positions, as it is where the text had CRLF when it was annotated.
  var widensLF = false
}

extension OffsetReading: CustomStringConvertible {
  /// The reading as a phrase, such as "code points with inclusive ends".
  var description: String {
    let name =
      switch unit {
      case .codePoints: "code points"
      case .utf16: "UTF-16"
      case .utf8: "UTF-8"
      case .words: "words"
      case .wordsAndMarks: "words and punctuation marks"
      }
    let traits = [
      end == .inclusive ? "inclusive ends" : end == .length ? "lengths" : nil,
      joinsCRLF ? "CRLF as one" : nil,
      widensLF ? "each line end counted as CRLF" : nil,
    ].compactMap { $0 }
    return name + (origin == 0 ? "" : " from 1") + (traits.isEmpty ? "" : " with " + traits.listed())
  }
}
