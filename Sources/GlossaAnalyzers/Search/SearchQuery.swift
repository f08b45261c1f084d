import Glossa

/// A query cut into its words and its quoted phrases.
struct SearchQuery {
  struct Term: Hashable {
    let text: String
    let isQuoted: Bool
  }

  private(set) var terms: [Term] = []
  /// What other search engines would take for an operator, and this one reads as text or leaves out.
  private(set) var operators: [String] = []

  private static let doubleQuotes: Set<Character> = ["\"", "“", "”", "„", "«", "»", "「", "」"]
  private static let singleQuotes: Set<Character> = ["'", "‘", "’"]

  /// A quotation mark with no partner is left out, unless it may be an apostrophe.
  init(_ query: String) {
    var rest = query[...]
    while let (open, close) = Self.firstQuotation(in: rest) {
      addWords(of: rest[..<open])
      let phrase = rest[rest.index(after: open)..<close].split(whereSeparator: \.isWhitespace)
      add(Term(text: phrase.joined(separator: " "), isQuoted: true))
      rest = rest[rest.index(after: close)...]
    }
    addWords(of: rest)
    operators += rest.filter(Self.doubleQuotes.contains).map(String.init)
  }

  private mutating func addWords(of text: Substring) {
    for word in text.split(whereSeparator: { $0.isWhitespace || Self.doubleQuotes.contains($0) }) {
      add(Term(text: String(word), isQuoted: false))
      let hasSign = "+-".contains(word.prefix(1)) && word.dropFirst().first?.isLetter == true
      let hasWildcard = word.contains("*") && word.contains(where: \.isLetter)
      if hasSign || hasWildcard || ["AND", "OR", "NOT"].contains(word) { operators.append(String(word)) }
    }
  }

  private mutating func add(_ term: Term) {
    if !term.text.isEmpty, !terms.contains(term) { terms.append(term) }
  }

  private static func firstQuotation(in text: Substring) -> (open: String.Index, close: String.Index)? {
    // A single mark within a word is an apostrophe.
    func opens(_ index: String.Index) -> Bool {
      singleQuotes.contains(text[index]) && text[..<index].last?.isWhitespace != false
    }
    func closes(_ index: String.Index) -> Bool {
      singleQuotes.contains(text[index]) && text[index...].dropFirst().first?.isWhitespace != false
    }
    let lastSingle = text.indices.last(where: closes) ?? text.startIndex
    for open in text.indices {
      let after = text[open...].dropFirst().indices
      if doubleQuotes.contains(text[open]),
        let close = after.first(where: { doubleQuotes.contains(text[$0]) })
      {
        return (open, close)
      }
      if open < lastSingle, opens(open), let close = after.first(where: closes) { return (open, close) }
    }
    return nil
  }
}
