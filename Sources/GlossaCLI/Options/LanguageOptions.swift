import GlossaWorkflows

/// The options that overrule or steer the detection of each text's language.
struct LanguageOptions {
  @Option("--language", "TAG", help: "Take every text to be in this language, such as en.")
  var language: String? = nil
  @Option("--languages", "LIST", help: "Choose only among these languages, such as en,es,pt.")
  var candidates: [String] = []
  @Option("--hint", "TAG=TIMES", help: "Make a language so many times likelier, as in pt=3.")
  var hints: [Assignment<Double>] = []

  var settings: LanguageSettings {
    LanguageSettings(language: language, languages: candidates.commaSeparatedItems, hints: hints.byKey())
  }
}
