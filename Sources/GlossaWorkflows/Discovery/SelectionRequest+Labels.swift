// Which rows are labelled already: those of other files, and those of the data itself.

extension SelectionRequest {
  /// How the data is read. It need not have the label column that the labelled files have.
  var poolReading: ReadingOptions {
    guard !labeled.isEmpty else { return reading }
    var options = reading
    options.preferredLabelColumn = reading.labelColumn
    options.labelColumn = nil
    options.includedLabels = []
    return options
  }

  /// How the labelled files are read. They may be of another format than the data.
  private var labeledReading: ReadingOptions {
    var options = reading.forOtherData
    options.preferredTextColumns = reading.textColumns
    options.labelColumn = reading.labelColumn
    options.labelMap = reading.labelMap
    options.labelSeparator = reading.labelSeparator
    options.keepsLabelsExact = reading.keepsLabelsExact
    options.skipsBadRows = reading.skipsBadRows
    return options
  }

  /// The labelled examples, each text once, and after them any rows that are only to be passed over.
  func labeledRows(beside input: UnlabeledRows, in context: WorkflowContext) throws -> [DataRow] {
    var examples = input.ownExamples(labelColumn: reading.labelColumn, in: context)
    for path in labeled {
      var options = labeledReading
      options.preferredTextColumns = input.textColumns
      options.knownLabels = examples.flatMap(\.labels).distinct
      let dataset = try Dataset(contentsOf: [URL(data: path)], options: options)
      context.noteReading("\(dataset.summary); \(dataset.size)", warnings: dataset.warnings)
      if dataset.kind == .labeledText, dataset.rows.allSatisfy(\.labels.isEmpty) {
        context.warn(
          "no_labels",
          "\(path): no column holds labels, so its rows are only passed over; \(setting: "labelColumn") names one"
        )
      }
      examples += dataset.rows
    }
    examples = examples.filter { !$0.labels.isEmpty } + examples.filter(\.labels.isEmpty)
    var seen: Set<String> = []
    return examples.filter { seen.insert($0.text).inserted }
  }
}
