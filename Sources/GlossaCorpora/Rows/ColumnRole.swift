/// What a column can be for, and the names that people give such a column.
enum ColumnRole: CaseIterable {
  case text, label, tokens, tags, spans, lemmas, id, sentence

  /// Names in lower case without separators, in tiers from the surest to the least sure.
  private var tiers: [Set<String>] {
    switch self {
    case .text:
      [
        ["text", "texts"],
        [
          "sentence", "sentences", "utterance", "utterances", "review", "reviews", "message", "body",
          "content",
          "comment", "tweet", "question", "query", "document", "phrase", "description", "example", "feedback",
          "pattern", "patterns", "post", "article", "input", "prompt", "sms", "term", "texte", "texto",
          "testo", "tekst", "文本", "评论",
        ],
        [
          "title", "titles", "subject", "headline", "summary", "abstract", "comments", "data", "name", "word",
        ],
      ]
    case .label:
      [
        ["label", "labels"],
        [
          "class", "classes", "category", "categories", "intent", "sentiment", "target", "topic", "emotion",
          "polarity", "classification", "cats", "accept", "etiqueta", "étiquette", "kategorie", "catégorie",
          "categoría", "标签", "类别", "intents", "topics", "emotions", "targets", "annotation", "annotations",
          "tema", "thema", "thème", "sentimiento", "sentimento", "sentimen",
        ],
        ["stars", "star", "rating", "tag", "tags", "overall"],
        [
          "type", "kind", "genre", "genres", "language", "lang", "score", "group", "queue", "department",
          "output", "y",
        ],
      ]
    case .tokens: [["tokens", "token", "words", "word", "form", "forms"]]
    case .tags:
      [
        ["tags", "tag", "labels", "label"], ["nertags", "nertag", "ner", "bio", "iob", "slots", "entity"],
        ["upos", "postags", "pos"], ["xpos", "chunktags", "chunk"],
      ]
    case .spans:
      [["spans", "entities", "ents", "annotations", "annotation", "ner", "mentions", "label", "labels"]]
    case .lemmas: [["lemmas", "lemma"]]
    case .id: [["id"], ["uid", "uuid", "guid", "idx", "index"]]
    case .sentence:
      [["sentence", "sentenceid", "sentid", "sentenceidx", "sent", "sentenceno", "sentencenumber"]]
    }
  }

  /// Words that mark a label as the right answer, beside a guess or another sort of label.
  private static let truthWords: Set = [
    "true", "gold", "actual", "correct", "expected", "real", "reale", "réel", "correcto", "correto",
    "corretto",
  ]

  private static let tiersByRole = Dictionary(uniqueKeysWithValues: allCases.map { ($0, $0.tiers) })

  /// How surely `name` means this role, from 0 for the surest, or `nil` if it does not.
  ///
  /// A name that only ends in a known word, as `review_text` and `ReviewText` do, ranks just below that word.
  /// One that is marked as the truth, as `true_topic` is, ranks just below `label`.
  func rank(of name: String) -> Int? {
    let tiers = Self.tiersByRole[self] ?? []
    let parts = Self.words(of: name)
    if let tier = tiers.firstIndex(where: { $0.contains(parts.joined()) }) { return 2 * tier }
    if self == .label, parts.count == 2, !name.contains("."), parts.contains(where: Self.truthWords.contains),
      tiers.prefix(2).contains(where: { !$0.isDisjoint(with: parts) })
    {
      return 1
    }
    // A nested key ranks by its own name, just below one that stands at the top.
    if parts.count > 3, name.utf8.count < 200, let dot = name.lastIndex(of: "."), !name.contains(" ") {
      return rank(of: String(name[dot...].dropFirst())).map { $0 | 1 }
    }
    guard parts.count <= 3, let last = parts.last, self != .sentence else { return nil }
    let isQualified =
      self == .label && parts.count == 2 && ["name", "text", "id", "index", "idx"].contains(last)
    return tiers.firstIndex { $0.contains(isQualified ? parts[0] : last) }.map { 2 * $0 + 1 }
  }

  /// Whether `name` is one of this role's names, whole.
  func isNamed(_ name: String) -> Bool { rank(of: name)?.isMultiple(of: 2) == true }

  /// The words of a name in lower case, however they are joined.
  static func words(of name: String) -> [String] { separatingCamelCase(name).nameParts }

  private static func separatingCamelCase(_ name: String) -> String {
    String(decoding: name.utf8.prefix(400), as: UTF8.self).prefix(100).reduce(into: "") { result, character in
      if character.isUppercase, result.last?.isLowercase == true { result.append(" ") }
      result.append(character)
    }
  }
}
