extension DistillationResult {
  /// The two models side by side, for people.
  package func passages(spelling: Message.Spelling) -> [Passage] {
    let record = student.file.training
    let labeled = labeledCount == 0 ? "" : ", \(labeledCount.grouped) of them with true \(answers)"
    let remarks: [Message?] = [
      agreementRemark, accuracyRemark, teacherLicense.map { "The teacher's licence: \($0)." },
    ]
    return [
      .paragraph("Distilled \(record.summary), from \(record.exampleCount.counted(noun))\(labeled)."),
      .table(table), .list(remarks.compactMap { $0?.spelled(by: spelling) }),
    ]
  }

  private var noun: String { student.file.kind == TextClassifier.kind ? "text" : "sentence" }
  private var answers: String { student.file.kind == TextClassifier.kind ? "labels" : "tags" }

  private var table: TextTable {
    var rows = [
      ["Size", teacher.file.byteCount.asFileSize, student.file.byteCount.asFileSize],
      ["Time a \(noun)", Self.duration(teacher.secondsPerText), Self.duration(student.secondsPerText)],
    ]
    if let agreement {
      let title = "Agreement on \(agreement.exampleCount.counted("held-out " + noun))"
      rows.append([title, "", agreement.estimate.value.asPercentage])
    }
    for case (let scores?, let part) in [(validation, "held-out"), (test, "test")] {
      let source = scores.student.exampleCount.counted("\(part) \(noun)")
      for metric in [scores.student.headline.metric, .meanAbsoluteError] {
        let values = [scores.teacher, scores.student].compactMap { try? $0.estimate(of: metric).value }
        guard values.count == 2 else { continue }
        rows.append(["\(scores.student.title(of: metric)) on \(source)"] + values.map(metric.formatted))
      }
    }
    return TextTable(header: ["", "Teacher", "Student"], rows: rows)
  }

  private var agreementRemark: Message? {
    guard let agreement else {
      return "No \(noun)s could be held out, so the student's agreement is unmeasured."
    }
    let things = noun == "text" ? "labels" : "spans"
    let meaning =
      agreement.isF1
      ? "the F1 of the student's \(things) against the teacher's"
      : "how often the student gives the teacher's \(noun == "text" ? "label" : "tag")"
    return "Agreement is \(meaning), right or wrong (95% interval \(agreement.estimate.intervalText))."
  }

  private var accuracyRemark: Message? {
    guard test == nil else { return nil }
    let advice: Message = "give examples that neither learned from with \(setting: "test")."
    guard validation != nil else { return "To see how often each is right, \(advice)" }
    return "If the teacher learned from the held-out \(noun)s, its figure flatters it. To be sure, \(advice)"
  }

  /// "18 µs" or "4.9 ms".
  private static func duration(_ seconds: Double) -> String {
    seconds < 0.001 ? "\((1e6 * seconds).fixed(0)) µs" : "\((1e3 * seconds).fixed(1)) ms"
  }
}
