/// A gazetteer's terms, each with a label, and the search for them among tokens.
///
/// Terms and tokens are compared with no space beside a mark, so the term "AT&T" is found whether it is one
/// token or three.
package struct TermList: Sendable {
  package struct Match {
    /// An index into `labels`.
    package let label: Int
    package let tokens: Range<Int>
  }

  private struct Settings: Codable {
    var labels: [String]
    var ignoresCase: Bool
    /// True if every term is one word of letters, which no run of several tokens can spell.
    var holdsOnlyWords: Bool?
  }

  private let settings: Settings
  private let terms: PhraseTable
  private let termLabels: StoredArray<UInt32>

  /// Creates a list from the `key(of:ignoringCase:)` of each term and the index of its label.
  package init(terms: [[UInt8]: Int], labels: [String], ignoresCase: Bool) {
    let keys = PhraseTable.sorted(terms.keys)
    let holdsOnlyWords = keys.allSatisfy { key in
      String(decoding: key, as: UTF8.self).unicodeScalars.allSatisfy {
        ScalarTraits($0).isLetter && Self.needsSpace($0)
      }
    }
    settings = Settings(labels: labels, ignoresCase: ignoresCase, holdsOnlyWords: holdsOnlyWords ? true : nil)
    self.terms = PhraseTable(sorted: keys)
    termLabels = StoredArray(keys.compactMap { terms[$0].map(UInt32.init) })
  }

  package var labels: [String] { settings.labels }
  package var count: Int { terms.count }

  /// The form in which a term is stored and compared.
  package static func key(of term: String, ignoringCase: Bool) -> [UInt8] {
    var key: [UInt8] = []
    append(term, ignoringCase: ignoringCase, to: &key)
    return key
  }

  /// The index of the label of the term that is exactly `term`.
  func label(of term: String) -> Int? {
    terms.id(of: Self.key(of: term, ignoringCase: settings.ignoresCase)).map { Int(termLabels[$0]) }
  }

  /// The terms among `tokens`, from the left, taking the longest where several start at one token.
  package func matches(in tokens: [String]) -> [Match] {
    if settings.holdsOnlyWords == true { return wordMatches(in: tokens) }
    var matches: [Match] = []
    var start: Int = 0
    var scratch: [UInt8] = []
    while start < tokens.count {
      var longest: Match?
      terms.forEachMatch(in: &scratch) { count, key in
        guard start + count < tokens.count else { return false }
        let length = key.count
        Self.append(tokens[start + count], ignoringCase: settings.ignoresCase, to: &key)
        return key.count > length
      } found: { id, count in
        longest = Match(label: Int(termLabels[id]), tokens: start..<start + count)
      }
      if let longest { matches.append(longest) }
      start = longest?.tokens.upperBound ?? start + 1
    }
    return matches
  }

  /// The same by one hash look-up a token, which keeps a class for every word of a language cheap.
  private func wordMatches(in tokens: [String]) -> [Match] {
    var matches: [Match] = []
    var key: [UInt8] = []
    matches.reserveCapacity(tokens.count)
    for index in tokens.indices {
      var token = tokens[index]
      key.removeAll(keepingCapacity: true)
      token.withUTF8 { bytes in
        // Only a token with something other than letters in it can lose a space on its way to a key.
        if bytes.allSatisfy({ ($0 | 0x20) &- UInt8(ascii: "a") < 26 }) {
          Normalization.appendWord(bytes, foldingCase: settings.ignoresCase, to: &key)
        }
      }
      if key.isEmpty { Self.append(token, ignoringCase: settings.ignoresCase, to: &key) }
      guard let id = terms.id(of: key) else { continue }
      matches.append(Match(label: Int(termLabels[id]), tokens: index..<index + 1))
    }
    return matches
  }

  private static func needsSpace(_ scalar: Unicode.Scalar) -> Bool {
    TokenizationRules.Junction.Side(scalar) != .nothing && !ScalarTraits(scalar).isClustered
  }

  private static func append(_ text: String, ignoringCase: Bool, to key: inout [UInt8]) {
    var text = text
    text.withUTF8 { bytes in
      WordBreaks(bytes).forEachWord { word, _ in
        let last = key.lastIndex { !UTF8.isContinuation($0) }
        if let last, needsSpace(key.withUnsafeBufferPointer { $0.scalar(at: last).value }),
          needsSpace(bytes.scalar(at: word.lowerBound).value)
        {
          key.append(0x20)
        }
        Normalization.appendWord(bytes.part(word), foldingCase: ignoringCase, to: &key)
      }
    }
  }
}

extension TermList: StoredComponent {
  package init(component: ModelComponent) throws {
    settings = try component.settings(ofKind: "gazetteer")
    terms = try component.child("terms")
    termLabels = try component.section("term_labels", count: terms.count)
    try component.require(Int(termLabels.buffer.reduce(0, max)) < labels.count, "a term's label is missing")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "gazetteer", settings: settings, sections: ["term_labels": termLabels.bytes],
      children: ["terms": terms.component])
  }
}
