import Glossa
import GlossaAnalyzers

/// The options that overrule or steer the detection of each text's language.
struct LanguageOptions {
  @Option("--language", "TAG", help: "Take every text to be in this language, such as en.")
  var language: String? = nil
  @Option("--languages", "LIST", help: "Choose only among these languages, such as en,es,pt.")
  var candidates: [String] = []
  @Option("--hint", "TAG=TIMES", help: "Make a language so many times likelier, as in pt=3.")
  var hints: [Assignment<Double>] = []

  /// An analyzer that reads HTML wherever there is some, unless `markup` says otherwise.
  func analyzer(parts: Analyzer.Parts, markup: Markup?) throws -> Analyzer {
    var analyzer: Analyzer
    if let language {
      guard candidates.isEmpty, hints.isEmpty else {
        throw usageError(
          "--language leaves --languages and --hint nothing to choose", remedy: "Give one kind.")
      }
      analyzer = try Analyzer(parts: parts, language: language)
    } else {
      let recognizer = try LanguageRecognizer(
        candidates: candidates.commaSeparatedItems, hints: Dictionary(hints.map { ($0.key, $0.value) }) { $1 }
      )
      analyzer = try Analyzer(parts: parts, recognizer: recognizer)
    }
    analyzer.markup = markup ?? .html
    return analyzer
  }
}

extension [String] {
  /// The items of a repeated option whose values may be lists.
  var commaSeparatedItems: [String] { flatMap { $0.split { $0 == "," || $0 == " " }.map(String.init) } }
}
