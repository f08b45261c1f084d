// Settings that take one of a few words.

extension ReadingOptions.OffsetUnit: SettingValue {}
extension ReadingOptions.Part: SettingValue {}
extension ReadingOptions.Quoting: SettingValue {}
extension ReadingOptions.SpanEnd: SettingValue {}
extension TagScheme.Kind: SettingValue {}

package enum MarkupChoice: String, CaseIterable, SettingValue {
  case auto, html, none

  /// Nil if the markup is to be detected.
  package var markup: Markup? { Markup(named: rawValue) }
}

/// The kind of model that data is meant for.
package enum ModelChoice: String, CaseIterable, SettingValue {
  case classifier, tagger

  package var exampleKind: ExampleKind { self == .classifier ? .labeledText : .taggedSentence }
}

package enum PassageUnit: String, CaseIterable, SettingValue {
  case sentence, paragraph

  package var unit: Tokenizer.Unit { self == .sentence ? .sentence : .paragraph }
}

package enum FeaturePreset: String, CaseIterable, SettingValue {
  case wordCounts = "word-counts"

  package var options: FeatureOptions { .wordCounts }
}

package enum FeatureKind: String, CaseIterable, SettingValue {
  case auto
  case bagOfWords = "bag-of-words"
  case tfidf
}

extension FeatureSettings {
  /// - Parameter usesPresence: Whether a bag of words notes only that a term occurs.
  package init(kind: FeatureKind?, usesPresence: Bool) throws {
    if usesPresence && kind == .tfidf {
      throw GlossaError.badRequest("\(setting: "presence") is a kind of bag-of-words, not of tfidf")
    }
    self.init()
    weighting = usesPresence ? .presence : kind == .tfidf ? .tfidf : kind == .bagOfWords ? .counts : nil
    choosesWeighting = kind == .auto
  }
}

extension Tokenizer.Unit: SettingValue {
  private static let all: [Self] = [.word, .sentence, .paragraph]

  package init?(spelled text: String) {
    guard let unit = Self.all.first(where: { $0.name == text }) else { return nil }
    self = unit
  }

  package static var choices: [String] { all.map(\.name) }
}

/// A format that data can be written in.
package struct WritableFormat: SettingValue {
  package let format: DataFormat

  package init?(spelled text: String) {
    let aliases: [String: DataFormat] = ["createml": .json, "create-ml": .json, "folder": .folders]
    guard let format = aliases[text] ?? DataFormat(rawValue: text), DataWriter.formats.contains(format) else {
      return nil
    }
    self.format = format
  }

  package static var choices: [String] { DataWriter.formats.map(\.rawValue) }
}

extension AnswerFormat {
  /// The format with this name, or else the one that the name of the file at `path` suggests.
  package init?(named name: String?, path: String?) throws {
    let ending = path?.split(separator: ".").last?.lowercased()
    if name == nil, let path, let ending, ["xlsx", "xls", "ods", "parquet"].contains(ending),
      path.contains(".")
    {
      throw GlossaError.badRequest(
        "answers cannot be written as .\(ending)", remedy: "Name a .csv file, which a spreadsheet opens too.")
    }
    let formats: [String?: AnswerFormat] = ["json": .json, "jsonl": .json, "csv": .csv, "tsv": .tsv]
    guard let format = formats[name ?? ending] else { return nil }
    self = format
  }
}

extension Analyzer.Parts {
  /// The parts with these names, or all if none is named.
  package init(names: [String]) throws {
    let known: KeyValuePairs<String, Analyzer.Parts> = [
      "language": [], "sentiment": .sentiment, "entities": .entities, "lemmas": .lemmas,
      "pos": .partsOfSpeech, "lemma": .lemmas, "tokens": [.lemmas, .partsOfSpeech],
    ]
    self = try names.commaSeparatedItems.reduce(names.isEmpty ? .all : []) { parts, name in
      if let part = known.first(where: { $0.key == name }) { return parts.union(part.value) }
      throw GlossaError.badRequest(
        "\(setting: "parts") does not know \(name.quoted())",
        remedy: "Choose among \(known.prefix(5).map(\.key).listed()).")
    }
  }
}
