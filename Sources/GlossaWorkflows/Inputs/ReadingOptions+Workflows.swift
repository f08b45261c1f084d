extension ReadingOptions {
  /// These options for data to measure or run a model on: the test part, if the data is split, with the
  /// model's own text columns and spellings of labels.
  func forTesting(textColumns: [String] = [], labels: [String] = []) -> ReadingOptions {
    var options = self
    options.part = .test
    options.preferredTextColumns = textColumns
    options.knownLabels = labels
    return options
  }

  /// These options for data to measure `model` on, which is read as its training data was where it can be.
  func forMeasuring(_ model: some StoredModel) -> ReadingOptions {
    var options = forTesting(textColumns: model.file.textColumns, labels: model.labels)
    options.preferredLabelColumn = model.file.training.labelColumn
    options.labelsAreNumbers = (model as? TextClassifier)?.isOrdered ?? false
    return options
  }

  /// Options that know the same formats and assume nothing, for a file of another kind than the main data.
  var forOtherData: ReadingOptions {
    var options = ReadingOptions()
    options.importedFormats = importedFormats
    return options
  }
}

extension URL {
  /// A path of data in a request, where `-` is standard input.
  init(data path: String) { self = path == "-" ? .standardInputData : URL(filePath: path) }
}

extension Corpus {
  /// Reads data, and says what was found.
  init(reading paths: [String], options: ReadingOptions, in context: WorkflowContext) throws {
    try self.init(contentsOf: paths.map(URL.init(data:)), options: options)
    context.noteReading(summary, warnings: warnings)
  }
}
