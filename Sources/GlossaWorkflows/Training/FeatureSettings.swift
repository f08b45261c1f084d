/// How a classifier's texts become features. Whatever is `nil` stays as the preset or the parent model has it,
/// or else is chosen on held-out examples. `FeatureOptions` explains each.
public struct FeatureSettings: Sendable {
  /// Options to start from, such as `FeatureOptions.wordCounts`.
  public var preset: FeatureOptions?
  /// How terms are weighted.
  public var weighting: TermWeighting?
  /// Whether the weighting is chosen anew, although the preset or the parent model has one.
  public var choosesWeighting = false
  /// The lengths of runs of words.
  public var wordNGrams: ClosedRange<Int>?
  /// The lengths of runs of characters in a word.
  public var characterNGrams: ClosedRange<Int>?
  /// How often a term must occur to be kept.
  public var minimumCount: Int?
  /// How many of the commonest terms are kept.
  public var vocabularySize: Int?
  /// How many characters a word must have to be kept.
  public var minimumWordLength: Int?
  /// Whether upper case is read as lower.
  public var foldsCase: Bool?
  /// Whether each text's features are scaled to unit length.
  public var normalizes: Bool?
  /// The words to drop: `english`, the path of a file of words, or words with commas between.
  public var stopWords: String?
  /// Whether HTML is markup or text.
  public var markup: Markup?

  /// Creates settings that change nothing.
  public init() {}

  /// The file that ``stopWords`` names, if it names one.
  var stopWordFile: String? {
    stopWords.flatMap { $0 == "english" || ($0.contains(",") && access($0, F_OK) != 0) ? nil : $0 }
  }

  func apply(to options: inout FeatureOptions) throws {
    options = preset ?? options
    options.weighting = weighting ?? (choosesWeighting ? nil : options.weighting)
    options.wordNGrams = wordNGrams ?? options.wordNGrams
    options.characterNGrams = characterNGrams ?? options.characterNGrams
    options.minimumCount = minimumCount ?? options.minimumCount
    options.vocabularySize = vocabularySize ?? options.vocabularySize
    options.minimumWordLength = minimumWordLength ?? options.minimumWordLength
    options.foldsCase = foldsCase ?? options.foldsCase
    options.normalizes = normalizes ?? options.normalizes
    options.markup = markup ?? options.markup
    options.stopWords = try stopWords.map(words(in:)) ?? options.stopWords
  }

  private func words(in list: String) throws -> [String] {
    if list == "english" { return FeatureOptions.englishStopWords }
    let text = try stopWordFile.map { String(decoding: try MappedFile.bytes(at: $0), as: UTF8.self) } ?? list
    return text.split { $0 == "," || $0.isWhitespace || $0 == "\u{FEFF}" }.map(String.init)
  }
}
