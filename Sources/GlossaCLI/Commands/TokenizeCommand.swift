import Glossa
import GlossaAnalyzers
import GlossaCorpora

struct TokenizeCommand: Command {
  static let help = CommandHelp(
    name: "tokenize", summary: "Show how a text is cut into words, sentences or paragraphs.",
    discussion: """
      Words are printed with spaces between them, a text to a line; sentences and paragraphs a line each. With \
      --model, the words are those that the model reads, and --json adds a classifier's features.
      """,
    examples: [
      "glossa tokenize \"Don't panic, it's only 9.30 😅\"",
      "glossa tokenize --unit sentence --json --input notes.txt",
      "glossa tokenize --model Sentiment.glossa --json \"A quiet triumph.\"",
    ])

  @OptionGroup("Options") var input = TextInput()
  @Option("--unit", "UNIT", help: "The size of piece to cut.") var unit = Tokenizer.Unit.word
  @Option("--model", "MODEL", help: "Read texts as this model does.") var modelPath: String? = nil

  func run(console: Console) throws {
    let file = try modelPath.map { try ModelFile(named: $0) }
    let rules = try file.flatMap(TokenizationRules.init(of:))
    let classifier = rules == nil ? try file.map(TextClassifier.init(file:)) : nil
    try input.open(textColumns: file?.textColumns ?? [], console: console).forEachBatch(console: console) {
      rows in
      for row in rows {
        let tokens =
          rules.flatMap { words(in: row.text, rules: $0) } ?? tokens(in: row.text, classifier: classifier)
        if console.wantsJSON {
          console.print(json: row.json(json(tokens, in: row.text, classifier: classifier)))
        } else if unit == .word {
          console.print("\(row.error?.message.withFlags ?? tokens.map(\.text).joined(separator: " "))")
        } else {
          console.print(lines: row.error.map { [$0.message.withFlags] } ?? tokens.map(\.text))
        }
      }
    }
  }

  private func tokens(in text: String, classifier: TextClassifier?) -> [(
    text: String, range: Range<String.Index>
  )] {
    let rules = classifier?.scorer.features?.rules
    if let rules, unit == .word {
      var reader = WordReader(rules)
      var offsets = UTF8Offsets(in: text)
      return reader.words(in: text).map { ($0.word, offsets.range($0.range)) }
    }
    let markup = input.data.markup ?? rules?.settings.markup ?? Markup(detectingIn: [text])
    return Tokenizer(unit: unit, markup: markup).tokens(in: text).map { ($0.text, $0.range) }
  }

  private func words(in text: String, rules: TokenizationRules) -> [(
    text: String, range: Range<String.Index>
  )]? {
    guard unit == .word else { return nil }
    let segments = SegmentedText(text, markup: input.data.markup ?? .html, rules: rules)
    return Array(zip(segments.tokens, segments.ranges))
  }

  private func json(
    _ tokens: [(text: String, range: Range<String.Index>)], in text: String, classifier: TextClassifier?
  ) -> JSONValue {
    var offsets = CodePointOffsets(in: text)
    let pieces = tokens.map { token -> JSONValue in
      let range = offsets.range(token.range)
      return [
        "text": JSONValue(token.text), "start": JSONValue(range.lowerBound),
        "end": JSONValue(range.upperBound),
      ]
    }
    var json: JSONValue = ["tokens": .array(pieces)]
    json["features"] = classifier.map { classifier in
      .object(
        classifier.features(of: text).sorted { $0.key < $1.key }.map {
          .init($0.key, JSONValue(Float($0.value)))
        })
    }
    return json
  }
}

extension Tokenizer.Unit: ArgumentValue {
  private static let all: [Self] = [.word, .sentence, .paragraph]

  init?(argument: String) {
    guard let unit = Self.all.first(where: { $0.name == argument }) else { return nil }
    self = unit
  }

  static var choices: [String] { all.map(\.name) }
}
