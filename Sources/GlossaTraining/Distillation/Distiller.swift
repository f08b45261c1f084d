import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains a small, fast model to answer as a large one does (Hinton et al., 2015).
///
/// ```swift
/// let texts = Corpus(lines.map { LabeledText(text: $0, labels: []) })
/// let distillation = try Distiller(maximumSize: 1_000_000).distill(teacher, on: texts)
/// try distillation.student.write(to: modelURL)
/// ```
///
/// The student learns from the teacher's probabilities, and from true labels where there are any. It holds no
/// encoder. With one build on one kind of processor, the same teacher, texts and seed give the same student.
public struct Distiller: Sendable {
  /// The size that a student may have unless another is asked for.
  public static let defaultMaximumSize = 2_000_000

  /// The most bytes that the student's file may take.
  public var maximumSize: Int
  /// Decides how texts are shuffled and held out.
  public var seed: UInt64
  /// What the student's metadata calls the teacher, beside its version and fingerprint.
  public var teacherName: String?

  /// Creates a distiller.
  public init(maximumSize: Int = Distiller.defaultMaximumSize, seed: UInt64 = 0) {
    self.maximumSize = maximumSize
    self.seed = seed
  }

  /// The most bytes for the student itself. One that is not tiny leaves room for the summary of its texts.
  var room: Int { maximumSize < 500_000 ? maximumSize : maximumSize - ReferenceSummary.usualSize }

  /// Throws if the texts are so few that no student could be measured.
  func checkCount(of corpus: Corpus<some CorpusExample>, helpfulCount: Int) throws {
    guard corpus.count < 20 else { return }
    throw GlossaError(
      "a student cannot learn from \(corpus.count.counted(corpus.exampleNoun))",
      remedy: "Give 20 at the least; about \(helpfulCount.grouped) would help. They need no labels.",
      file: corpus.name)
  }

  /// The record of a student that learned from `corpus` in this way.
  func record(
    recipe: JSONValue, summary: String, corpus: Corpus<some CorpusExample>, labelCounts: [Int]
  ) -> TrainingRecord {
    TrainingRecord(
      algorithm: "distilled",
      options: ["maximumSize": JSONValue(maximumSize), "seed": .string(String(seed))],
      recipe: recipe, summary: summary, exampleCount: corpus.count, labelCounts: labelCounts,
      dataFingerprint: corpus.fingerprint)
  }

  /// Gives a student its teacher's way of reading tables, and names the teacher and its licence.
  func credit(_ teacher: ModelFile, in student: inout ModelFile) throws {
    let metadata = teacher.metadata
    let source = metadata.additional["source"].map { "from " + $0 }
    let identity = [teacherName, source, "version " + metadata.version, "fingerprint " + teacher.fingerprint]
    let encoder = try TextEncoder.first(in: teacher.root).map {
      "its encoder, \($0.name): \($0.license ?? "not stated")"
    }
    // An imported model is its own encoder, and a student's own teacher binds its students too.
    let licenses = [
      metadata.license ?? "not stated", teacher.training.algorithm == TrainingRecord.imported ? nil : encoder,
      metadata.additional["teacher_license"].map { "its teacher: " + $0 },
    ]
    student.metadata.additional["teacher"] = identity.compactMap { $0 }.joined(separator: ", ")
    student.metadata.additional["teacher_license"] = licenses.compactMap { $0 }.joined(separator: "; ")
    student.language = teacher.language
    student.textColumns = teacher.textColumns
    student.training.labelColumn = teacher.training.labelColumn
  }
}

extension Corpus {
  /// What one example is called.
  var exampleNoun: String { Example.kind == .labeledText ? "text" : "sentence" }
}
