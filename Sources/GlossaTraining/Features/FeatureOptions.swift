import Glossa

/// How texts become features. Training chooses whatever is nil.
public struct FeatureOptions: Sendable, Hashable, Codable {
  /// How a term's count becomes its value.
  public var weighting: TermWeighting?
  /// The lengths of the runs of words that are terms; `0...0` for none.
  public var wordNGrams: ClosedRange<Int>?
  /// The lengths of the runs of characters within a word that are terms; `0...0` for none.
  public var characterNGrams: ClosedRange<Int>?
  /// How often a term must occur in the training texts to be kept.
  public var minimumCount: Int?
  /// How many terms to keep at most, the commonest first.
  public var vocabularySize: Int?
  /// Words with fewer code points are left out.
  public var minimumWordLength = 1
  /// Whether "Apple" and "apple" are one word.
  public var foldsCase = true
  /// Words to leave out.
  public var stopWords: [String] = []
  /// How tags and character references are read.
  public var markup: Markup?
  /// Whether each text's features are scaled to unit length.
  public var normalizes = true

  private var cutsPlainWords: Bool?

  /// Features that are just how often each word occurs, where a word is a lowercase run of letters and digits.
  ///
  /// The model is somewhat less accurate, but an app can feed its Core ML export without any of Glossa.
  public static var wordCounts: FeatureOptions {
    var options = FeatureOptions()
    options.cutsPlainWords = true
    options.weighting = .counts
    options.normalizes = false
    options.wordNGrams = 1...1
    options.characterNGrams = 0...0
    options.markup = .plain
    return options
  }

  /// Creates options that leave every choice to training.
  public init() {}

  /// Common English function words, without negations, for ``stopWords``.
  public static let englishStopWords = """
    a about after all also am an and any are as at be because been being by can could did do does for from \
    had has have he her here him his how i if in into is it its me my of on or our she so some than that the \
    their them then there these they this those to us was we were what when where which who will with would \
    you your
    """.split(separator: " ").map(String.init)

  /// How words are read in `texts`, before any n-grams are chosen.
  func wordSettings(for texts: ArraySlice<String>) -> TermSettings {
    var settings = cutsPlainWords == true ? .plainWords : TermSettings()
    settings.markup = markup ?? Markup(detectingIn: texts)
    settings.foldsCase = foldsCase
    settings.minimumWordLength = minimumWordLength
    settings.stopWords = Set(stopWords).sorted()
    return settings
  }

  func check() throws {
    let lengths = 1...TermSettings.longestNGram
    for range in [wordNGrams, characterNGrams].compactMap({ $0 })
    where range != 0...0 && range.clamped(to: lengths) != range {
      throw GlossaError("n-grams are from 1 to \(lengths.upperBound) long", kind: .option)
    }
    if wordNGrams == 0...0 && characterNGrams == 0...0 {
      throw GlossaError("with neither word nor character n-grams there are no features", kind: .option)
    }
    if minimumCount ?? 1 < 1 || vocabularySize ?? 1 < 1 {
      throw GlossaError("the minimum count and the vocabulary size must be 1 or more", kind: .option)
    }
  }
}
