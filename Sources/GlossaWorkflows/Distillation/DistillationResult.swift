/// A student beside its teacher.
public struct DistillationResult: WorkflowResult {
  /// One of the two models.
  public struct Side: Sendable {
    /// Where the model was read or written, if anywhere.
    public let path: String?
    /// The model.
    public internal(set) var file: ModelFile
    /// The processor time that it took here for one text or sentence, on one thread.
    public let secondsPerText: Double
  }

  /// The large model.
  public let teacher: Side
  /// The small model.
  public internal(set) var student: Side
  /// How often a student answered as the teacher on held-out texts, unless none could be held out.
  public let agreement: Agreement?
  /// The figures of both on the held-out texts that have true labels, if any do.
  public let validation: PairedScores?
  /// The figures of both on the test data, if there was any.
  public internal(set) var test: PairedScores?
  /// How many texts or sentences had true labels that counted.
  public let labeledCount: Int
  /// Every warning of the run.
  public internal(set) var warnings: [DataWarning] = []

  init<Model>(_ distillation: Distillation<Model>, teacher: Side, student: Side) {
    self.teacher = teacher
    self.student = student
    agreement = distillation.agreement
    validation = distillation.heldOutScores
    labeledCount = distillation.labeledCount
  }

  /// The result as one line of JSON. The student's keys are those of training, and `teacher` has them too.
  public var json: String {
    let record = student.file.training
    var json = members(of: student, scores: \.student)
    json["kind"] = JSONValue(student.file.kind)
    json["labels"] = JSONValue(student.file.labels)
    json["recipe"] = record.recipe
    json["example_count"] = JSONValue(record.exampleCount)
    json["labeled_count"] = JSONValue(labeledCount)
    json["agreement"] = .null
    if let agreement {
      json.set("agreement", to: agreement.estimate)
      json["agreement_example_count"] = JSONValue(agreement.exampleCount)
      json["agreement_is_f1"] = JSONValue(agreement.isF1)
    }
    json["teacher"] = members(of: teacher, scores: \.teacher)
    json["teacher"]?["license"] = JSONValue(teacherLicense)
    json["warnings"] = warnings.json
    return json.text()
  }

  private func members(of side: Side, scores: (PairedScores) -> Scorecard) -> JSONValue {
    [
      "model": JSONValue(side.path), "fingerprint": JSONValue(side.file.fingerprint),
      "byte_count": JSONValue(side.file.byteCount), "seconds_per_text": JSONValue(side.secondsPerText),
      "validation": validation.map(scores)?.json ?? .null, "test": test.map(scores)?.json ?? .null,
    ]
  }

  var teacherLicense: String? { student.file.metadata.additional["teacher_license"] }
}
