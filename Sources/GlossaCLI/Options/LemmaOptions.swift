import Glossa
import GlossaAnalyzers

/// The options that make a classifier read lemmas in place of words.
struct LemmaOptions {
  @Flag(
    "--lemmatize", help: "Read each word as its lemma, in English or Spanish. The model holds the lemmatizer."
  )
  var usesBuiltin
  @Option("--lemmatizer", "MODEL", help: "The same with your own lemmatizer, for any language.")
  var name: String? = nil

  func lemmatizer(language: String?, console: Console) throws -> Lemmatizer? {
    if let name { return try Lemmatizer(file: ModelFile(named: name)) }
    guard usesBuiltin else { return nil }
    if let language, !Analyzer.findsLemmas(in: language) {
      throw usageError(
        "the ready-made lemmatizer does not know \(language.quoted())",
        remedy: "Make one with `glossa train lemmatizer`, and give it with --lemmatizer.")
    }
    let lemmatizer = try Lemmatizer(builtin: .lemmas)
    console.note(
      "The model will hold builtin:lemma (\(lemmatizer.file.byteCount.asFileSize), \(lemmatizer.metadata.license ?? ""))."
    )
    return lemmatizer
  }
}
