import Glossa
import GlossaCorpora
import GlossaEvaluation

/// A student, with how it compares with its teacher.
public struct Distillation<Model: StoredModel & Evaluable>: Sendable {
  /// The small model, which has learned from all the texts.
  public let student: Model
  /// How often a student answered as the teacher on texts that it had not learned from, unless none could be
  /// held out. It says nothing of who is right.
  public let agreement: Agreement?
  /// How both did on those of the held-out texts that have true labels, if any do. Labelled data that is
  /// recognized as the teacher's training data is left out.
  public let heldOutScores: PairedScores?
  /// How many texts or sentences had true labels that counted.
  public let labeledCount: Int
  /// What may make the student worse than it could be.
  public let warnings: [DataWarning]
}

/// How far a student's answers are its teacher's.
public struct Agreement: Sendable {
  /// The share of texts with the same label, or of tokens with the same tag. For spans, and where a text can
  /// have several labels, it is the F1 of the student's against the teacher's.
  public let estimate: Estimate
  /// How many texts or sentences were compared.
  public let exampleCount: Int
  /// Whether ``estimate`` is an F1.
  public let isF1: Bool

  /// - Parameter scorecard: The student's, with the teacher's answers in place of the truth.
  init(_ scorecard: Scorecard) {
    estimate = scorecard.headline.estimate
    exampleCount = scorecard.exampleCount
    isF1 = scorecard.headline.metric != .accuracy
  }
}

/// A teacher's and a student's figures on the same labelled examples.
public struct PairedScores: Sendable {
  /// The teacher's.
  public let teacher: Scorecard
  /// The student's.
  public let student: Scorecard

  package init(teacher: some Evaluation, student: some Evaluation) {
    self.teacher = teacher.scorecard
    self.student = student.scorecard
  }
}
