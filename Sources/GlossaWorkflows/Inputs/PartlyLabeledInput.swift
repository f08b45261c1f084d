/// Texts for a model that may or may not come with true labels or tags, file by file and row by row.
struct PartlyLabeledInput {
  let paths: [String]
  /// Whether to read the texts alone.
  var ignoresLabels = false

  private let reading: ReadingOptions
  private let kind: ExampleKind
  /// The model's labels, if it is a classifier whose labels are not numbers.
  private let labels: Set<String>?

  init<Model: StoredModel & Evaluable>(_ paths: [String], for model: Model, reading: ReadingOptions) {
    self.paths = paths
    kind = Model.Example.kind
    var options = reading.forMeasuring(model)
    options.part = .training
    options.requiresGroupColumn = paths.count == 1
    self.reading = options
    labels = kind == .labeledText && !options.labelsAreNumbers ? Set(model.labels) : nil
  }

  /// Every row that has a text, with its answers if it has any. It says what each file was read as.
  func rows(in context: WorkflowContext) throws -> [DataRow] {
    var rows: [DataRow] = []
    var missedColumns: [GlossaError] = []
    for path in paths {
      var dataset: Dataset?
      do {
        dataset = ignoresLabels ? nil : try read(path, for: .inspection, options: reading)
      } catch let error as GlossaError where isAboutAnswers(error) && TextInput.canBeReadAgain(path) {
        // A named column may be in another file, and columns that only might be labels may be none.
        if namesColumn { missedColumns.append(error) } else if try mentionsLabels(path) { throw error }
      }
      rows += try self.rows(at: path, found: dataset, in: context)
    }
    if let error = missedColumns.first, missedColumns.count == paths.count { throw error }
    return rows
  }

  /// The rows that were `found`, if any has an answer. Otherwise the texts are read as they are for prediction,
  /// which takes no comma in a line for the start of a label.
  private func rows(at path: String, found: Dataset?, in context: WorkflowContext) throws -> [DataRow] {
    if let found, case let count = found.rows.count(where: hasAnswer),
      count > 0 || !TextInput.canBeReadAgain(path)
    {
      let answered = "\(count.grouped) with \(kind == .labeledText ? "labels" : "tags")"
      context.noteReading(
        "\(found.summary); \(found.rows.count.counted("text")), \(answered)", warnings: found.warnings)
      return found.rows
    }
    let texts = try read(path, for: .prediction, options: textOptions)
    context.noteReading("\(texts.summary); \(texts.rows.count.counted("text"))", warnings: texts.warnings)
    if labels != nil, found?.namedFormat == texts.namedFormat,
      let label = found?.rows.lazy.flatMap(\.labels).first
    {
      context.warn(
        "unknown_label",
        "\(path): labels such as \(label.quoted()) are not the model's, so only the texts are used. \(setting: "labelMap") renames a label."
      )
    }
    return texts.rows.map { row in
      var row = row
      row.labels = []
      row.tags = nil
      return row
    }
  }

  private var namesColumn: Bool { reading.labelColumn != nil || reading.tagColumn != nil }

  private var textOptions: ReadingOptions {
    var options = reading
    options.labelColumn = nil
    options.tagColumn = nil
    return options
  }

  private func hasAnswer(_ row: DataRow) -> Bool {
    kind == .labeledText ? row.labels.contains { labels?.contains($0) ?? true } : row.tags != nil
  }

  private func isAboutAnswers(_ error: GlossaError) -> Bool {
    error.advice?.settings.contains { $0 == "labelColumn" || $0 == "tagColumn" } ?? false
  }

  /// Whether any cell of a file could be one of a classifier's labels.
  private func mentionsLabels(_ path: String) throws -> Bool {
    guard kind == .labeledText else { return false }
    return try read(path, for: .prediction, options: textOptions).rows.contains { row in
      row.columns.contains { labels?.contains($0.value) ?? true }
    }
  }

  private func read(_ path: String, for purpose: Purpose, options: ReadingOptions) throws -> Dataset {
    try Dataset(contentsOf: [URL(data: path)], as: kind, for: purpose, options: options)
  }
}
