import Glossa

/// Finds the rows that have any form of a query's words, reading each row in its own language.
///
/// ```swift
/// var search = try LemmaSearch<Review>(query: "sing")
/// search.add(reviews, text: \.text)
/// for hit in search.hits { print(hit.row.movie, hit.ranges.map { hit.text[$0] }) }
/// ```
///
/// In a language other than English and Spanish, a word matches only itself. So do the words of a phrase in
/// quotation marks, which must stand in a row. Letter case and accents never count. Only the rows that match are kept.
public struct LemmaSearch<Row> {
  /// A row that matches.
  public struct Hit {
    /// The row as it was given.
    public let row: Row
    /// The row's text.
    public let text: String
    /// The language that it was read in.
    public let language: String
    /// Where the matching words stand in ``text``, in order and without overlaps.
    public let ranges: [Range<String.Index>]
    /// The row's Okapi BM25 score: higher for rarer words, more occurrences and a shorter text.
    public fileprivate(set) var score = 0.0

    fileprivate let frequencies: [Int]
    fileprivate let length: Int
  }

  private let analyzer: Analyzer
  private let termsByLanguage: [String: SearchTerms]
  private let otherTerms: SearchTerms
  private var found: [Hit] = []
  private var tokenCount = 0

  /// The parts of the query that look like operators, which it does not have.
  package let unreadOperators: [String]

  /// How many rows have been searched.
  public private(set) var rowCount = 0

  /// Prepares a search for the words and quoted phrases of `query`.
  ///
  /// - Parameter analyzer: Decides how languages and markup are read. It must find lemmas.
  /// - Throws: `GlossaError` if the query has no words.
  public init(query: String, analyzer: Analyzer? = nil) throws {
    let query = SearchQuery(query)
    guard !query.terms.isEmpty else {
      throw GlossaError("the query is empty", remedy: "Give one word or more.", kind: .option)
    }
    unreadOperators = query.operators
    self.analyzer = try analyzer ?? Analyzer(parts: .lemmas)
    guard let reader = self.analyzer.words, reader.parts.contains(.lemmas) else {
      throw GlossaError("the analyzer finds no lemmas", remedy: "Add lemmas to its parts.", kind: .option)
    }
    func terms(_ language: String) -> SearchTerms {
      SearchTerms(query, in: LanguageTag(language), analyzer: reader)
    }
    termsByLanguage = Dictionary(uniqueKeysWithValues: WordAnalyzer.cutLanguages.map { ($0, terms($0)) })
    otherTerms = terms(LanguageRecognizer.undetermined)
  }

  /// Searches more rows, on every core.
  public mutating func add(_ rows: [Row], text: (Row) -> String) {
    let analyzer = analyzer
    let termsByLanguage = termsByLanguage
    let otherTerms = otherTerms
    let readings = rows.map(text).flatMapBlocks { texts in
      texts.map { text in
        let analysis = analyzer.analysis(of: text)
        let terms = termsByLanguage[LanguageTag(analysis.language).language] ?? otherTerms
        let tokens = analysis.tokens ?? []
        return (text, analysis.language, tokens.count, terms.occurrences(among: tokens))
      }
    }
    rowCount += rows.count
    for (row, (text, language, length, occurrences)) in zip(rows, readings) {
      tokenCount += length
      guard !occurrences.allSatisfy(\.isEmpty) else { continue }
      found.append(
        Hit(
          row: row, text: text, language: language, ranges: Self.merged(occurrences),
          frequencies: occurrences.map(\.count), length: length))
    }
  }

  /// The rows that match so far: those with more of the query's words first, and then by score.
  ///
  /// - Complexity: O(n log n) for n hits.
  public var hits: [Hit] {
    let rarities = (found.first?.frequencies ?? []).indices.map { term in
      let count = Double(found.count { $0.frequencies[term] > 0 })
      return log(1 + (Double(rowCount) - count + 0.5) / (count + 0.5))
    }
    let scored = found.map { hit in
      // BM25 with the usual k₁ = 1.2 and b = 0.75.
      let saturation = 1.2 * (0.25 + 0.75 * Double(hit.length) * Double(rowCount) / Double(tokenCount))
      var hit = hit
      for (frequency, rarity) in zip(hit.frequencies.map(Double.init), rarities) {
        hit.score += rarity * frequency * 2.2 / (frequency + saturation)
      }
      return (hit: hit, termCount: hit.frequencies.count { $0 > 0 })
    }
    return scored.sorted { ($0.termCount, $0.hit.score) > ($1.termCount, $1.hit.score) }.map(\.hit)
  }

  private static func merged(_ occurrences: [[Range<String.Index>]]) -> [Range<String.Index>] {
    occurrences.joined().sorted { $0.lowerBound < $1.lowerBound }.reduce(into: []) { merged, range in
      guard let last = merged.last, last.overlaps(range) else { return merged.append(range) }
      merged[merged.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
    }
  }
}

extension LemmaSearch: Sendable where Row: Sendable {}
extension LemmaSearch.Hit: Sendable where Row: Sendable {}
