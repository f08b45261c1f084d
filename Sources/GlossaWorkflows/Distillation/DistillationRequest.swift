/// Trains a small model to answer as a large one does, sets the two side by side, and writes the small one.
///
/// ```swift
/// var request = DistillationRequest(teacher: "Large.glossa", data: ["messages.txt"], output: "Small.glossa")
/// request.maximumSize = 1_000_000
/// let result = try request.run()
/// ```
public struct DistillationRequest: Sendable {
  /// The path of a classifier or a tagger, or `builtin:` and the name of a ready-made one.
  public var teacher: String
  /// Files, folders or archives of texts, where `-` is standard input. Any row may have true labels or tags.
  public var data: [String]
  /// Where to write the student. With none, it is only returned.
  public var output: String?
  /// The most bytes that the student's file may take.
  public var maximumSize = Distiller.defaultMaximumSize
  /// Labelled examples to measure both models on.
  public var test: String?
  /// Whether to learn from the teacher alone, even where ``data`` has labels or tags.
  public var ignoresLabels = false
  /// Decides how texts are shuffled and held out.
  public var seed: UInt64 = 0
  /// What the student's file should say of itself.
  public var metadata = MetadataChanges()
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()
  /// For a tagger, whether HTML is markup or text. By default it is read as markup wherever there is some.
  public var markup: Markup?

  /// Creates a request that leaves all else to be detected or chosen.
  public init(teacher: String, data: [String], output: String? = nil) {
    self.teacher = teacher
    self.data = data
    self.output = output
  }

  /// Trains the student, measures it beside its teacher, and writes it.
  @discardableResult
  public func run(in caller: WorkflowContext = WorkflowContext()) throws -> DistillationResult {
    try OutputGuard(data: data + [test], reading: reading, resources: [teacher]).check(model: output)
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    var result = try distill(ModelFile(named: teacher), in: context)
    metadata.apply(to: &result.student.file.metadata)
    if let output {
      context.warnOfNamesake(of: result.student.file, at: output)
      try result.student.file.write(toPath: output)
    }
    result.warnings = warnings.given
    return result
  }

  private func distill(_ file: ModelFile, in context: WorkflowContext) throws -> DistillationResult {
    var distiller = Distiller(maximumSize: maximumSize, seed: seed)
    distiller.teacherName = URL(filePath: teacher).lastPathComponent
    switch file.kind {
    case TextClassifier.kind:
      let model = try TextClassifier(file: file)
      let rows = try rows(for: model, in: context)
      let texts = Corpus(rows.map { LabeledText($0) }, locations: rows.map(\.location), name: data.listed())
      return try compare(model, on: texts, in: context, answering: { _ = $0.prediction(for: $1) }) {
        try distiller.distill(model, on: texts, monitor: context.monitor)
      }
    case "tagger":
      let model = try WordTagger(file: file)
      let sentences = try sentences(in: rows(for: model, in: context), cutBy: model)
      return try compare(model, on: sentences, in: context, answering: { _ = $0.prediction(for: $1) }) {
        try distiller.distill(model, on: sentences, monitor: context.monitor)
      }
    default:
      throw GlossaError(
        "a model of the kind \(file.kind.quoted()) cannot be a teacher",
        remedy: "Give a classifier or a tagger.", file: file.path, kind: .model)
    }
  }

  private func rows(for model: some StoredModel & Evaluable, in context: WorkflowContext) throws -> [DataRow]
  {
    var input = PartlyLabeledInput(data, for: model, reading: reading)
    input.ignoresLabels = ignoresLabels
    return try input.rows(in: context)
  }

  /// The rows that come with tokens as they are, and the others as the teacher cuts them.
  private func sentences(in rows: [DataRow], cutBy model: WordTagger) -> Corpus<TaggedSentence> {
    let byRow: [[TaggedSentence]] = rows.flatMapBlocks { block in
      block.map { row in
        guard row.tokens == nil else { return [TaggedSentence(row)] }
        return SegmentedText(row.text, markup: markup ?? .html, rules: model.rules).tokensBySentence.map {
          var sentence = TaggedSentence(tokens: $0, tags: [], id: row.id)
          sentence.group = row.group
          return sentence
        }
      }
    }
    let locations = zip(rows, byRow).flatMap { repeatElement($0.location, count: $1.count) }
    return Corpus(Array(byRow.joined()), locations: locations, name: data.listed())
  }

  /// Reads the test data first, so that a fault in it is found before the long work.
  private func compare<Model: StoredModel & Evaluable>(
    _ model: Model, on corpus: Corpus<Model.Example>, in context: WorkflowContext,
    answering answer: (Model, String) -> Void, distilling: () throws -> Distillation<Model>
  ) throws -> DistillationResult {
    let examples = try test.map {
      try Corpus<Model.Example>(reading: [$0], options: reading.forMeasuring(model), in: context)
    }
    let distillation = try distilling()
    context.warn(distillation.warnings)
    let student = distillation.student
    try context.monitor.report("Measuring")
    let texts = stride(from: 0, to: corpus.count, by: 1 + corpus.count / 200).map { corpus[$0].plainText }
    var result = DistillationResult(
      distillation,
      teacher: .init(
        path: teacher, file: model.file, secondsPerText: meanTime(of: texts) { answer(model, $0) }),
      student: .init(
        path: output, file: student.file, secondsPerText: meanTime(of: texts) { answer(student, $0) }))
    if let examples {
      let evaluation = try student.evaluation(on: examples)
      result.test = PairedScores(teacher: try model.evaluation(on: examples), student: evaluation)
      result.student.file.training.test = evaluation.summary(source: "the test data")
      warn(of: examples, beside: corpus, teacher: model.file, in: context)
      if let warning = evaluation.scorecard.unknownLabelWarning {
        context.warn("unknown_label", "\(warning)")
      }
    }
    if student.file.byteCount >= model.file.byteCount {
      context.warn(
        "no_smaller",
        "the student is no smaller than its teacher, of \(model.file.byteCount.asFileSize). Lower \(setting: "maximumSize"), or keep the teacher."
      )
    }
    return result
  }

  /// Warns if either model has learned from the test examples.
  private func warn<Example>(
    of examples: Corpus<Example>, beside corpus: Corpus<Example>, teacher: ModelFile,
    in context: WorkflowContext
  ) {
    let overlap = Overlap(training: corpus, heldOut: examples)
    if !overlap.isEmpty {
      context.warn([overlap.warning(part: "test", consequence: ", which flatters the student")])
    }
    var fingerprint = DataFingerprint()
    fingerprint.add(examples)
    if fingerprint.warning(ifTrainingDataOf: teacher) != nil {
      context.warn("training_data", "the teacher learned from the test examples, so its figures flatter it")
    }
  }
}
