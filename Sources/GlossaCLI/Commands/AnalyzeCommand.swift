import Glossa
import GlossaAnalyzers
import GlossaCorpora

struct AnalyzeCommand: Command {
  static let help = CommandHelp(
    name: "analyze",
    summary: "Find language, sentiment, names, lemmas and parts of speech, with no training.",
    discussion: """
      Sentiment, from -1 to 1, and names are for English; lemmas and parts of speech for English and Spanish. A \
      text in another language gets null for them. Every text gets one answer, in order.
      """,
    examples: [
      "glossa analyze \"Ms. Keras Smith was truly magnificent.\"",
      "glossa analyze --input reviews.json --group-by movie",
      "glossa analyze --input reviews.json --group-by @entity:PER --classifier Sentiment.glossa",
      "glossa analyze --input comments.csv --only language,sentiment -o scored.csv",
    ])

  @OptionGroup("Options") var input = TextInput()
  @Option("--only", "LIST", help: "Find only some of: language, sentiment, entities, lemmas, pos.")
  var only: [String] = []
  @Option("--group-by", "KEY", help: "Count and average by a column, @language or @entity:LABEL.")
  var grouping: Grouping? = nil
  @Option("--unit", "UNIT", help: "Also score each sentence or paragraph.") var unit: PassageUnit? = nil
  @Option("--classifier", "MODEL", help: "Also run this classifier, on texts in its language.")
  var classifierName: String? = nil
  @Option("--tagger", "MODEL", help: "Also run this tagger or gazetteer, on texts in its language.")
  var taggerName: String? = nil
  @OptionGroup("Options") var output = AnswerOutput()
  @OptionGroup("Language") var languages = LanguageOptions()
  @Option("--top", "K", help: "Give the K most probable languages.", limits: 1...Double.infinity)
  var top: Int? = nil

  enum PassageUnit: String, CaseIterable, ArgumentValue { case sentence, paragraph }

  func run(console: Console) throws {
    let form = try output.form(sparing: [input.path, classifierName, taggerName], console: console)
    let parts = try parts(in: form)
    let analyzer = try analyzer(parts: parts)
    let rows = try input.open(
      textColumns: analyzer.classifiers.first?.file.textColumns ?? [], console: console)
    var answerer: any Answerer =
      if let grouping {
        try GroupAnswerer(analyzer: analyzer, grouping: grouping, form: form)
      } else {
        AnalysisAnswerer(
          analyzer: analyzer, parts: parts, showsHypotheses: top != nil, form: form,
          table: AnswerTable(columns: rows.columns, form: form, hasErrors: input.data.skipsBadRows))
      }
    try console.redirecting(to: output.path) {
      try rows.forEachBatch(console: console) { try answerer.answer($0, console: console) }
      answerer.finish(console: console)
    }
  }

  private func parts(in form: AnswerForm) throws -> Analyzer.Parts {
    let known: KeyValuePairs<String, Analyzer.Parts> = [
      "language": [], "sentiment": .sentiment, "entities": .entities, "lemmas": .lemmas,
      "pos": .partsOfSpeech,
      "lemma": .lemmas, "tokens": [.lemmas, .partsOfSpeech],
    ]
    var parts: Analyzer.Parts = only.isEmpty ? .all : []
    for name in only.commaSeparatedItems {
      guard let part = known.first(where: { $0.key == name })?.value else {
        throw usageError(
          "--only does not know \(name.quoted())",
          remedy: "Choose among \(known.prefix(5).map(\.key).listed()).")
      }
      parts.formUnion(part)
    }
    if unit != nil { parts.insert(.sentiment) }
    guard let grouping else { return parts }
    guard unit == nil, top == nil else {
      throw usageError("--unit and --top tell of single texts, not of groups")
    }
    return parts.intersection(.sentiment).union(grouping.parts)
  }

  private func analyzer(parts: Analyzer.Parts) throws -> Analyzer {
    var analyzer = try languages.analyzer(parts: parts, markup: input.data.markup)
    analyzer.hypothesisCount = top ?? 1
    analyzer.passageUnit = unit.map { $0 == .sentence ? .sentence : .paragraph }
    if let classifierName {
      analyzer.classifiers = [try TextClassifier(file: ModelFile(named: classifierName))]
    }
    if let taggerName { analyzer.taggers = [try ModelFile(named: taggerName).tagger()] }
    return analyzer
  }
}
