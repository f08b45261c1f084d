extension TextFormat {
  /// A text is a table, whatever it looks like, if the options give a table's dialect.
  static let describedTable = table(.csv) { sample in
    sample.context.options.delimiter != nil || sample.context.options.quoting != nil
  }

  /// A table with any delimiter.
  static let csv = table(.csv) { sample in
    let options = sample.context.options
    let namesColumns =
      !options.textColumns.isEmpty || options.labelColumn != nil || options.hasHeader != nil
      || options.groupColumn != nil
    if sample.promisesTable || namesColumns { return true }
    let evidence = DelimiterEvidence.best(in: sample.source, options: options)
    let purpose = sample.context.purpose
    let isLabeled = purpose.needsLabels || purpose == .inspection && evidence.recurrence >= 0.3
    return evidence.showsTable(isExpected: isLabeled && sample.markedShare == 0)
  }

  /// A table that the options say has tabs. Any other is found as ``csv``.
  static let tsv = table(.tsv) { _ in false }

  private static func table(_ format: NamedFormat, matches: @escaping @Sendable (TextSample) -> Bool)
    -> TextFormat
  {
    TextFormat(format, matches: matches) { source, context in
      try TableReader(DelimitedText(source, options: context.options), file: source.name, context: context)
    }
  }
}
