/// How a text's tags and character references are read.
public struct Markup: Sendable, Hashable {
  package let name: String

  /// Every character is text.
  public static let plain = Markup(name: "none")
  /// HTML elements, comments, scripts and styles are left out, and references such as `&amp;` are decoded.
  public static let html = Markup(name: "html")

  private init(name: String) { self.name = name }

  /// The markup that `--markup` calls `name`.
  package init?(named name: String) {
    guard let markup = [Self.plain, .html].first(where: { $0.name == name }) else { return nil }
    self = markup
  }

  /// HTML if at least one in a hundred of the texts has an element or a reference.
  package init(detectingIn texts: some RandomAccessCollection<String>) {
    let sample = stride(from: 0, to: texts.count, by: max(1, texts.count / 1000))
    var reader = HTMLText()
    let marked = sample.count { offset in
      var text = texts[texts.index(texts.startIndex, offsetBy: offset)]
      return text.withUTF8 { reader.read($0) }
    }
    self = marked > 0 && marked * 100 >= sample.underestimatedCount ? .html : .plain
  }
}

extension Markup: Codable {
  /// Decodes "html" or "none".
  public init(from decoder: any Decoder) throws {
    let name = try String(from: decoder)
    guard let markup = Markup(named: name) else {
      throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: name))
    }
    self = markup
  }

  /// Encodes "html" or "none".
  public func encode(to encoder: any Encoder) throws { try name.encode(to: encoder) }
}
