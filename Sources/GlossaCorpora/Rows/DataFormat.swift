/// A form that data comes in. The raw values are the formats' short names.
///
/// ``NamedFormat`` stands for these formats and for all others that are read.
public enum DataFormat: String, CaseIterable, Sendable {
  /// One JSON object a line.
  case jsonLines = "jsonl"
  /// One JSON document, such as Create ML's array of objects.
  case json
  /// A table whose cells are separated by commas, semicolons, tabs or bars.
  case csv
  /// A table whose cells are separated by tabs.
  case tsv
  /// An Excel workbook.
  case xlsx
  /// Lines with fastText's `__label__` marks.
  case fastText = "fasttext"
  /// One token a line, with an empty line after each sentence.
  case conll
  /// Universal Dependencies' ten columns.
  case conllu
  /// Texts with spans marked as in `I love my [iPhone 15](Product)`.
  case inline
  /// One text a line, with no labels.
  case lines
  /// A folder for each label, and a file for each text.
  case folders
  /// An IBM Watson Assistant workspace, or a SwiftNLC data set.
  case watson
  /// A Dialogflow ES agent.
  case dialogflow
  /// An Alexa interaction model.
  case alexa
  /// An Amazon Lex bot, V1 or V2.
  case lex

  /// The format that a file's name promises, if any. A final `.gz` is passed over.
  public init?(fileName: String) {
    switch FileName(fileName).pathExtension {
    case "jsonl", "ndjson", "jsonlines": self = .jsonLines
    case "json": self = .json
    case "csv": self = .csv
    case "tsv", "tab": self = .tsv
    case "xlsx", "xlsm": self = .xlsx
    case "fasttext", "ft": self = .fastText
    case "conll", "iob", "iob2", "bio": self = .conll
    case "conllu": self = .conllu
    default: return nil
    }
  }

  /// The format's name in a sentence.
  var title: String {
    switch self {
    case .jsonLines: "JSON Lines"
    case .json: "JSON"
    case .csv: "CSV"
    case .tsv: "TSV"
    case .xlsx: "Excel workbook"
    case .fastText: "fastText lines"
    case .conll: "CoNLL"
    case .conllu: "CoNLL-U"
    case .inline: "inline spans"
    case .lines: "plain lines"
    case .folders: "folders"
    case .watson: "Watson or SwiftNLC intents"
    case .dialogflow: "Dialogflow agent"
    case .alexa: "Alexa interaction model"
    case .lex: "Amazon Lex bot"
    }
  }
}
