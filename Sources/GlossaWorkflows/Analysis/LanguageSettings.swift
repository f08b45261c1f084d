/// What overrules or steers the detection of each text's language.
public struct LanguageSettings: Sendable {
  /// The language that every text is taken to be in, such as `en`.
  public var language: String?
  /// The only languages to choose among.
  public var languages: [String]
  /// How many times likelier to make each of some languages.
  public var hints: [String: Double]

  /// Creates settings; by default, every language is detected freely.
  public init(language: String? = nil, languages: [String] = [], hints: [String: Double] = [:]) {
    self.language = language
    self.languages = languages
    self.hints = hints
  }

  /// An analyzer that reads HTML wherever there is some, unless `markup` says otherwise.
  func analyzer(parts: Analyzer.Parts, markup: Markup?) throws -> Analyzer {
    var analyzer: Analyzer
    if let language {
      guard languages.isEmpty, hints.isEmpty else {
        throw GlossaError.badRequest(
          "\(setting: "language") leaves \(setting: "languages") and \(setting: "hints") nothing to choose",
          remedy: "Give one kind.")
      }
      analyzer = try Analyzer(parts: parts, language: language)
    } else {
      analyzer = try Analyzer(
        parts: parts, recognizer: LanguageRecognizer(candidates: languages, hints: hints))
    }
    analyzer.markup = markup ?? .html
    analyzer.hypothesisCount = 1
    return analyzer
  }
}
