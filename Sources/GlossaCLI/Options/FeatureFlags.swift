import GlossaWorkflows

/// The options that say how a classifier's texts become features.
struct FeatureFlags {
  enum Kind: String, CaseIterable, ArgumentValue {
    case auto
    case bagOfWords = "bag-of-words"
    case tfidf
  }

  enum Preset: String, CaseIterable, ArgumentValue {
    case wordCounts = "word-counts"
  }

  @Option("--preset", "NAME", help: "Plain word counts, which an app can feed to a Core ML export by itself.")
  var preset: Preset? = nil
  @Option("--features", "KIND", help: "How terms are weighted.") var kind: Kind? = nil
  @Flag("--presence", help: "A bag of words that notes whether a term occurs, not how often.")
  var usesPresence
  @Option("--word-ngrams", "RANGE", help: "The lengths of runs of words, such as 1-2, or none.")
  var wordNGrams: Lengths? = nil
  @Option(
    "--char-ngrams", "RANGE", help: "The lengths of runs of characters in a word, such as 2-5, or none.")
  var characterNGrams: Lengths? = nil
  @Option("--min-count", "N", help: "Drop terms that occur fewer than N times.", limits: 1...Double.infinity)
  var minimumCount: Int? = nil
  @Option("--vocabulary-size", "N", help: "Keep the N commonest terms.", limits: 1...Double.infinity)
  var vocabularySize: Int? = nil
  @Option("--min-word-length", "N", help: "Drop words of fewer than N characters.", limits: 1...1000)
  var minimumWordLength: Int? = nil
  @Flag("--keep-case", help: "Tell upper case from lower.") var keepsCase
  @Option(
    "--stop-words", "LIST", help: "Drop these words: english, a file of words, or words with commas between.")
  var stopWords: String? = nil
  @Flag("--no-normalize", help: "Do not scale each text's features to unit length.") var skipsNormalizing
  @Flag(
    "--lemmatize", help: "Read each word as its lemma, in English or Spanish. The model holds the lemmatizer."
  )
  var lemmatizes
  @Option("--lemmatizer", "MODEL", help: "The same with your own lemmatizer, for any language.")
  var lemmatizer: String? = nil

  func settings(markup: Markup?) throws -> FeatureSettings {
    if usesPresence && kind == .tfidf {
      throw usageError("--presence is a kind of bag-of-words, not of tfidf")
    }
    var settings = FeatureSettings()
    settings.preset = preset.map { _ in .wordCounts }
    settings.weighting =
      usesPresence ? .presence : kind == .tfidf ? .tfidf : kind == .bagOfWords ? .counts : nil
    settings.choosesWeighting = kind == .auto
    settings.wordNGrams = wordNGrams?.range
    settings.characterNGrams = characterNGrams?.range
    settings.minimumCount = minimumCount
    settings.vocabularySize = vocabularySize
    settings.minimumWordLength = minimumWordLength
    settings.foldsCase = keepsCase ? false : nil
    settings.normalizes = skipsNormalizing ? false : nil
    settings.stopWords = stopWords
    settings.markup = markup
    return settings
  }
}

/// "2-5", "3" or "none".
struct Lengths: ArgumentValue {
  let range: ClosedRange<Int>

  init?(argument: String) {
    let ends = argument == "none" ? [0] : argument.split { "-.,".contains($0) }.map { Int($0) }
    guard ends.count <= 2, case let low?? = ends.first, case let high?? = ends.last, low <= high else {
      return nil
    }
    range = low...high
  }

  static var expectation: String { "a length such as 2, a range such as 1-3, or none" }
}
