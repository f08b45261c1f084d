import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

struct ClassifierDistillationTests {
  private static func labeled(_ texts: [String]) -> Corpus<LabeledText> {
    Corpus(texts.enumerated().map { LabeledText(text: $1, label: Themes.names[$0 % 4]) })
  }

  private static func unlabeled(_ corpus: Corpus<LabeledText>) -> Corpus<LabeledText> {
    corpus.mapExamples { LabeledText(text: $0.text, labels: []) }
  }

  /// It has seen four words of each theme, and knows the others by their vectors.
  private static let shots = labeled((1...4).flatMap { place in Themes.words.map { $0[place] } })
  private static let texts = labeled(Themes.texts(count: 48))

  private static func teacher() throws -> TextClassifier {
    var trainer = ClassifierTrainer(algorithm: .transfer, language: "en")
    trainer.encoder = try Themes.encoder()
    trainer.termWeight = 0
    return try trainer.train(on: shots)
  }

  @Test(arguments: [1, 2]) func aStudentObeysTheLaws(labelsPerText: Int) throws {
    let corpus = toyTexts(count: 24, labelsPerText: labelsPerText)
    let teacher = try ClassifierTrainer().train(on: toyTexts(count: 60, labelsPerText: labelsPerText))
    let trainer = DistillingTrainer { try $0.distill(teacher, on: Self.unlabeled($1), monitor: $2) }
    try checkLaws(of: trainer, on: corpus)
  }

  @Test func theStudentLearnsWordsThatTheLabelledTextsNeverHad() throws {
    var teacher = try Self.teacher()
    teacher.threshold = 0.3
    var distiller = Distiller()
    distiller.teacherName = "Large"
    let distillation = try distiller.distill(teacher, on: Self.unlabeled(Self.texts))
    let student = distillation.student
    let unseen = Self.labeled((8...11).flatMap { place in Themes.words.map { $0[place] } })
    #expect(student.evaluation(on: unseen).accuracy >= 0.9)
    #expect(try ClassifierTrainer().train(on: Self.shots).evaluation(on: unseen).accuracy < 0.7)

    #expect(try TextEncoder.first(in: student.file.root) == nil)
    #expect(student.labels == teacher.labels && student.threshold == 0.3 && student.file.language == "en")
    #expect(
      student.metadata.additional["teacher"] == "Large, version 1.0, fingerprint \(teacher.file.fingerprint)")
    #expect(student.metadata.additional["teacher_license"]?.contains("its encoder") == true)
    // With no true labels, nothing may pass for accuracy.
    #expect(distillation.agreement?.exampleCount == 48 && distillation.labeledCount == 0)
    #expect(distillation.heldOutScores == nil && student.file.validationScores == nil)
    #expect(distillation.warnings.map(\.kind) == ["too_few_texts"])
    #expect(distillation.warnings[0].message.contains("About 5,000 would help"))
  }

  @Test func trueLabelsOverruleTheTeacherAndMeasureBoth() throws {
    let swapped = Self.texts.updatingExamples { _, text in
      text.labels = [["fruit": "tool", "tool": "fruit"][text.label] ?? text.label]
    }
    let distillation = try Distiller().distill(Self.teacher(), on: swapped)
    let scores = try #require(distillation.heldOutScores)
    #expect(distillation.student.prediction(for: "apple pear plum").bestLabel == "tool")
    #expect(scores.teacher.headline.estimate.value == 0.5 && scores.student.headline.estimate.value > 0.9)
    #expect(try #require(distillation.agreement).estimate.value < 0.6)
  }

  @Test func theTeachersOwnExamplesAndUnknownLabelsMeasureNothing() throws {
    let teacher = try Self.teacher()
    let others = Corpus(
      [LabeledText(text: "owl wren", label: "fish")] + Self.unlabeled(Self.texts).prefix(8),
      locations: (1...9).map { RowLocation(file: "other.csv", line: $0) }, name: "other.csv")
    let truth = TrueAnswers(in: Self.shots + others, teacher: teacher.file) { $0 == 16 ? "fish" : nil }
    #expect(truth.rows == Set(0..<16) && truth.measuringRows.isEmpty)
    #expect(truth.warnings.count == 1 && truth.warnings[0].message.contains("other.csv:1"))
  }

  @Test func orderedLabelsKeepTheirScaleAndALabelWithNoTextIsKept() throws {
    var trainer = ClassifierTrainer()
    trainer.isOrdered = true
    let stars = toyTexts(count: 40, labelCount: 4).updatingExamples { row, text in
      text.labels = ["\(row % 4 + 1)"]
    }
    let teacher = try trainer.train(on: stars)
    let texts = stars.subset(stars.indices.filter { stars[$0].label != "4" })
    let distillation = try Distiller().distill(teacher, on: Self.unlabeled(texts))
    let scores = distillation.student.predictions(for: ["cue0", "cue1", "cue2"]).compactMap(\.score)
    #expect(
      distillation.student.labels == ["1", "2", "3", "4"] && scores.count == 3 && scores == scores.sorted())
    #expect(distillation.warnings.contains { $0.kind == "unused_label" && $0.message.contains("\"4\"") })
  }

  @Test func theStudentIsAsUnsureAsItsTeacher() throws {
    // One text in four has the other cue's label, so the teacher is about 75% sure of each.
    let noisy = toyTexts(count: 160, labelCount: 2).updatingExamples { row, text in
      if row / 2 % 4 == 0 { text.labels = ["label\(1 - row % 2)"] }
    }
    let teacher = try ClassifierTrainer().train(on: noisy)
    let student = try Distiller(maximumSize: 8000).distill(teacher, on: Self.unlabeled(noisy)).student
    let means = [teacher, student].map {
      $0.predictions(for: noisy.map(\.text)).reduce(0) { $0 + $1.probability } / 160
    }
    #expect(means[0] < 0.85 && abs(means[0] - means[1]) < 0.08)
  }

  @Test func aSizeIsKeptOrTheSmallestIsNamed() throws {
    let teacher = try Self.teacher()
    let texts = Self.unlabeled(Self.texts.subset(0..<24))
    #expect(try Distiller(maximumSize: 12_000).distill(teacher, on: texts).student.file.data.count <= 12_000)
    let small = #expect(throws: GlossaError.self) {
      try Distiller(maximumSize: 2000).distill(teacher, on: texts)
    }
    #expect(small?.settings == ["maximumSize"])
    let few = #expect(throws: GlossaError.self) { try Distiller().distill(teacher, on: texts.subset(0..<5)) }
    #expect(few?.remedy?.contains("about 5,000") == true)
  }

  @Test(arguments: [(2_000_000, [64, 32]), (500_000, [32, 16]), (40_000, [8])])
  func lessRoomMakesANarrowerNetwork(limit: Int, widths: [Int]) {
    let recipes = StudentRecipe.shortlist(labels: (1...77).map(String.init), termCount: 40_000, limit: limit)
    #expect(recipes.map(\.width) == widths)
  }
}
