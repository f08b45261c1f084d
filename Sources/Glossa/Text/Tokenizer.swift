/// Cuts text into words, sentences or paragraphs, by the rules of Unicode 15.0 on every system.
///
/// ```swift
/// Tokenizer().tokens(in: "Don't panic!").map(\.text)  // ["Don't", "panic", "!"]
/// ```
public struct Tokenizer: Sendable {
  /// The size of piece to cut.
  public struct Unit: Sendable, Hashable {
    package let name: String

    /// Words, numbers, punctuation marks and emoji. Each Han or kana character is one.
    public static let word = Unit(name: "word")
    /// Sentences.
    public static let sentence = Unit(name: "sentence")
    /// Runs of lines between blank lines.
    public static let paragraph = Unit(name: "paragraph")
  }

  /// A piece of a text.
  public struct Token: Sendable, Equatable {
    /// The piece as it reads: without tags, and with references decoded, if the text is HTML.
    public let text: String
    /// Where the piece stands in the text that was given.
    public let range: Range<String.Index>
  }

  /// The size of piece to cut.
  public var unit: Unit
  /// How tags and character references are read.
  public var markup: Markup

  /// Creates a tokenizer.
  public init(unit: Unit = .word, markup: Markup = .plain) {
    self.unit = unit
    self.markup = markup
  }

  /// The pieces of `text`, in order, without the white space between them.
  ///
  /// - Complexity: O(length of the text).
  public func tokens(in text: String) -> [Token] {
    var offsets = UTF8Offsets(in: text)
    var copy = text
    return copy.withUTF8 { source in
      var html = HTMLText()
      guard markup == .html, html.read(source) else {
        return ranges(in: source).map {
          Token(text: String(decoding: source[$0], as: UTF8.self), range: offsets.range($0))
        }
      }
      return html.bytes.withUnsafeBufferPointer(ranges(in:)).map {
        Token(
          text: String(decoding: html.bytes[$0], as: UTF8.self), range: offsets.range(html.source(of: $0)))
      }
    }
  }

  func ranges(in text: UnsafeBufferPointer<UInt8>) -> [Range<Int>] {
    switch unit {
    case .sentence: SentenceBreaks(text).sentences
    case .paragraph: SentenceBreaks(text).paragraphs
    default: WordBreaks(text).words
    }
  }
}
