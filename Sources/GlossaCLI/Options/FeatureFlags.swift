import GlossaWorkflows

/// The options that say how a classifier's texts become features.
struct FeatureFlags {
  @Option("--preset", "NAME", help: "Plain word counts, which an app can feed to a Core ML export by itself.")
  var preset: FeaturePreset? = nil
  @Option("--features", "KIND", help: "How terms are weighted.") var kind: FeatureKind? = nil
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
    var settings = try FeatureSettings(kind: kind, usesPresence: usesPresence)
    settings.preset = preset?.options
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
