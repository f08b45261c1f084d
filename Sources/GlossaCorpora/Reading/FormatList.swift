/// The formats that are built in. Those of one kind are tried in order, and the first that fits reads the data.
enum FormatList {
  /// The formats that belong to no one tool.
  static let general: [any FormatDefinition] = [
    FolderFormat.workbook,
    TextFormat.arff,
    TextFormat.jsonLines,
    TextFormat.json,
    JSONFormat.intentList,
    TextFormat.describedTable,
    TextFormat.conllu,
    TextFormat.fastText,
    TextFormat.xml,
    TextFormat.taggedWords,
    TextFormat.foreign,
    TextFormat.conll,
    TextFormat.markedTable,
    TextFormat.labeledLines,
    TextFormat.csv,
    TextFormat.tsv,
    TextFormat.inline,
    TextFormat.lines,
  ]
}

extension ReadingOptions {
  /// Every format that can be read with these options, and that ``namedFormat`` may name.
  public var knownFormats: [NamedFormat] {
    (DataFormat.allCases.map { NamedFormat($0) } + formatDefinitions.map(\.format)).distinct
  }

  /// The more particular a format is, the earlier it is tried.
  fileprivate var formatDefinitions: [any FormatDefinition] {
    importedFormats + FormatList.annotated + FormatList.general
  }
}

extension ReadingContext {
  /// Creates a context that reads every format which `options` know.
  init(options: ReadingOptions, purpose: Purpose, keepsFields: Bool = true) {
    self.init(
      options: options, purpose: purpose, formats: options.formatDefinitions, keepsFields: keepsFields)
  }
}
