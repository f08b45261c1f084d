import Glossa
import GlossaEvaluation

/// Compares new, unlabelled texts with those that a classifier, a tagger or an assistant learned from.
///
/// ```swift
/// let drift = try DriftDetector(file: ModelFile(contentsOf: modelURL)).drift(of: lastWeeksTexts)
/// if drift.isDrifted { print(drift.unfamiliarShare, drift.newTerms.map(\.term)) }
/// ```
public struct DriftDetector: Sendable {
  private enum Model {
    case classifier(TextClassifier)
    case tagger(WordTagger)

    init(_ file: ModelFile) throws {
      switch file.kind {
      case TextClassifier.kind: self = .classifier(try TextClassifier(file: file))
      case Assistant.kind: self = .classifier(try Assistant(file: file).classifier)
      case "tagger": self = .tagger(try WordTagger(file: file))
      default:
        throw GlossaError(
          "drift cannot be measured for a model of the kind \(file.kind.quoted())",
          remedy: "Give a classifier, a tagger or an assistant.", file: file.path, kind: .model)
      }
    }

    var isTagger: Bool { if case .tagger = self { true } else { false } }

    func answers(for texts: [String], monitor: ProgressMonitor) throws -> ModelAnswers {
      switch self {
      case .classifier(let classifier): try ModelAnswers(of: classifier, for: texts, monitor: monitor)
      case .tagger(let tagger): try ModelAnswers(of: tagger, for: texts, monitor: monitor)
      }
    }
  }

  private let model: Model
  private let labelCount: Int
  private let reference: ReferenceSummary
  /// The factor by which a label's odds may change without an alarm.
  private let labelTolerance: Double

  /// Creates a detector from the summary of its training texts that a model's file keeps.
  ///
  /// - Throws: `GlossaError` if the file has none, as an old or an imported one does not.
  public init(file: ModelFile) throws {
    model = try Model(file)
    guard let stored = file.reference, stored.kind == ReferenceSummary.kind else {
      throw GlossaError(
        "the model keeps no summary of its training texts, as an old, imported or size-limited one may not",
        remedy: "Name those texts, or others that it did well on, with \(setting: "reference").",
        file: file.path, kind: .model)
    }
    reference = try file.load(kind: file.kind) { _ in try ReferenceSummary(component: stored) }
    labelCount = file.labels.count
    labelTolerance = 1.5
  }

  /// Creates a detector that compares with `reference`, such as the training texts or last year's.
  public init(file: ModelFile, reference texts: [String], monitor: ProgressMonitor = ProgressMonitor())
    throws
  {
    model = try Model(file)
    let sample = try ReferenceSummary.sample(of: texts.count, for: file) { texts[$0] }
    guard sample.units.count >= 10 else {
      throw GlossaError(
        "\(sample.units.count.counted("reference text")) cannot show what is usual",
        remedy: "Give 10 at the least; a thousand would show a small change.")
    }
    let answers = try model.answers(for: sample.rows.prefix(2000).map { texts[$0] }, monitor: monitor)
    var profile = answers.profile
    // The model may have learned these texts. It is then surer of them than of any others, and gives them its
    // rare labels more often.
    profile.confidence = min(answers.confidence, file.validationScores?.metrics["accuracy"] ?? 1)
    reference = ReferenceSummary(texts: sample.units, answers: answers.all.isEmpty ? nil : profile)
    labelCount = file.labels.count
    labelTolerance = 2
  }

  /// Tells how `texts` differ from the reference.
  public func drift(of texts: [String], monitor: ProgressMonitor = ProgressMonitor()) throws -> Drift {
    let answers = try model.answers(for: texts, monitor: monitor)
    guard !answers.all.isEmpty else {
      throw GlossaError("there are no texts to compare", remedy: "Give some.")
    }
    try monitor.report("Comparing")
    let units = answers.all.map(\.text)
    let textTest = TextTest(units, reference: reference.texts)
    let labelTest =
      reference.answers.map {
        LabelTest(answers.profile, reference: $0, sharesAnswers: model.isTagger, tolerance: labelTolerance)
      } ?? LabelTest()
    let pValue = min(1, Drift.familyCount * min(textTest.pValue, labelTest.pValue))
    let isDrifted = pValue < Drift.significanceLevel

    let usual = reference.answers?.confidence ?? reference.answers?.accuracy ?? answers.confidence
    let unfamiliarity = Unfamiliarity(
      signs: textTest.signs, answers: answers, shifts: labelTest.shifts, usualConfidence: usual,
      labelCount: labelCount)
    let unfamiliar = isDrifted ? unfamiliarity.estimate() : (share: 0, confidence: 0)
    // What held-out answers were right beyond their probabilities, new ones are taken to be too.
    let correction = (reference.answers?.accuracy ?? usual) - usual
    let accuracy = min(1, max(0, answers.confidence + correction))
    // Every word has a right tag, however unfamiliar its sentence is.
    let lostShare = model.isTagger ? 0 : unfamiliar.share * (1 - unfamiliarity.shareInScope(of: unfamiliar))
    let words = NewWords(among: unfamiliarity.signs, isDrifted: isDrifted)
    return Drift(
      textCount: units.count, referenceCount: reference.texts.textCount, pValue: pValue,
      unfamiliarShare: unfamiliar.share,
      estimatedAccuracy: max(0, accuracy - lostShare * max(0, unfamiliar.confidence + correction)),
      estimatedAccuracyIfLabelsApply: accuracy, referenceAccuracy: reference.answers?.accuracy,
      labelShares: labelTest.shifts, newTerms: words.terms, newTopics: words.topics(in: units),
      changes: Self.changes(among: textTest.signs, besides: words.terms), isOfSentences: model.isTagger)
  }

  /// The clearest signs that would raise the alarm alone. Words are among them only if none is new.
  private static func changes(among signs: [TextTest.Sign], besides terms: [Drift.NewTerm]) -> [Drift.Change]
  {
    let clear = signs.filter {
      Drift.familyCount * $0.adjustedPValue < Drift.significanceLevel && ($0.word == nil || terms.isEmpty)
    }
    return clear.prefix(6).map {
      Drift.Change(description: $0.description, referenceShare: $0.referenceShare, share: $0.change.share)
    }
  }
}
