import Glossa

/// The columns of the tokens and the tags in CoNLL that has no IOB tags to go by.
///
/// Most files put the token first and the tag last. Some put the tag first, TreeTagger's end in a lemma,
/// and others in a list of features.
struct PlainTagColumns {
  let tokens: Int
  let tags: Int
  /// A later column that was passed over for listing features.
  let features: Int?
  /// Whether the tags stand before the tokens.
  var isReversed: Bool { tags < tokens }

  /// - Parameter known: The column of the tokens, if the options or a header name it.
  init(rows: [[String]], width: Int, tokens known: Int? = nil) {
    func variety(_ column: Int) -> Int { Set(rows.map { $0[column] }).count }
    func recurs(_ column: Int) -> Bool { 2 * variety(column) <= rows.count }
    let first = Self.isNumbered(rows, width: width) ? 1 : 0
    // A set of tags is smaller than the vocabulary that it tags.
    let startsWithTag =
      first + 1 < width && recurs(first) && 2 * variety(first) <= variety(first + 1)
      && rows.share { $0[first + 1].isNumeral } < 0.5
    let tokens = known ?? (startsWithTag ? first + 1 : first)
    func holdsLemmas(_ column: Int) -> Bool {
      rows.share { $0[column].lowercased().prefix(2) == $0[tokens].lowercased().prefix(2) } > 0.6
    }
    let others = (first..<width).filter { $0 != tokens }
    self.tokens = tokens
    let candidates = others.filter { variety($0) > 1 && !holdsLemmas($0) }
    let simple = candidates.last { column in recurs(column) && rows.share { Self.isJoined($0[column]) } < 0.25
    }
    let last = candidates.last ?? others.last ?? 0
    let listsFeatures = simple != nil && rows.share { Self.isJoined($0[last]) } >= 0.25
    features = listsFeatures ? last : nil
    tags = listsFeatures ? simple ?? last : last
  }

  /// Whether a cell has several parts, as `Noun,Plural` and `Case=Nom|Number=Sing` have.
  static func isJoined(_ cell: String) -> Bool { cell.utf8.count > 1 && cell.contains(where: ",;|".contains) }

  /// Whether the first column counts the tokens.
  static func isNumbered(_ rows: [[String]], width: Int) -> Bool {
    width > 2 && rows.share { $0[0].isNumeral } > 0.95
  }
}
