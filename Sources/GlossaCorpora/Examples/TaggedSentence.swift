/// A sentence's tokens with the tag that a tagger should give each.
public struct TaggedSentence: Hashable, Sendable {
  /// The tokens, in order.
  public var tokens: [String]

  /// One tag for each token.
  public var tags: [String]

  /// One lemma for each token, where the file has them.
  public var lemmas: [String]?

  /// The sentence as it was written, where the file has it.
  public var text: String?

  /// Where each token stands in ``text``, in UTF-8 offsets.
  ///
  /// Words that are written as one, such as Spanish "de" and "el" in "del", share a range.
  public var tokenRanges: [Range<Int>]?

  /// The identifier that the sentence has in its file, if any.
  public var id: String?

  /// The template that the sentence was filled from, if any.
  ///
  /// The fillings of one template stay on one side of every split.
  public var template: String?

  /// What the sentence has in common with others, such as its customer or its thread, if that is known.
  public var group: String?

  /// Creates a sentence. `tags`, `lemmas` and `tokenRanges` have one element for each token.
  public init(
    tokens: [String], tags: [String], lemmas: [String]? = nil, text: String? = nil,
    tokenRanges: [Range<Int>]? = nil, id: String? = nil
  ) {
    self.tokens = tokens
    self.tags = tags
    self.lemmas = lemmas
    self.text = text
    self.tokenRanges = tokenRanges
    self.id = id
  }

  /// Whether white space follows each token, where the file tells. The last token counts as followed.
  public var spaceAfter: [Bool]? {
    tokenRanges.map { ranges in
      ranges.indices.map { $0 + 1 == ranges.count || ranges[$0].upperBound < ranges[$0 + 1].lowerBound }
    }
  }
}

extension TaggedSentence: CorpusExample {
  /// Tagged sentences.
  public static var kind: ExampleKind { .taggedSentence }

  /// Creates a sentence from the tokens and tags of `row`.
  public init(_ row: borrowing DataRow) {
    self.init(
      tokens: row.tokens ?? [], tags: row.tags ?? [], lemmas: row.lemmas,
      text: row.tokenRanges == nil ? nil : row.text, tokenRanges: row.tokenRanges, id: row.id)
    template = row.template
    group = row.group
  }

  /// The sentence as a row.
  public var row: DataRow {
    var row = DataRow(text: text ?? plainText, id: id)
    row.tokens = tokens
    row.tags = tags
    row.lemmas = lemmas
    row.tokenRanges = text == nil ? nil : tokenRanges
    row.template = template
    row.group = group
    return row
  }

  /// The tokens, joined by spaces.
  public var plainText: String { tokens.joinedBySpaces }

  /// The tags.
  public var answers: [String] { tags }
}
