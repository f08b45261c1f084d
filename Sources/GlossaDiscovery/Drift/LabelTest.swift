import Glossa
import GlossaEvaluation

/// Whether a model gives its labels in other proportions than it did: any one label, or many a little.
struct LabelTest {
  /// How far the labels may move together without an alarm, as Cohen's w. This is his "medium" effect.
  private static let toleratedEffect = 0.3

  /// Every label that was given either time, the largest change first.
  private(set) var shifts: [Drift.LabelShift] = []
  private(set) var pValue = 1.0

  /// A test that finds nothing, for a reference whose answers are not known.
  init() {}

  /// - Parameters:
  ///   - sharesAnswers: Whether shares are of all the answers, as a tagger's are, rather than of the texts.
  ///   - tolerance: The factor by which a label's odds may change without an alarm.
  init(_ answers: AnswerProfile, reference: AnswerProfile, sharesAnswers: Bool, tolerance: Double) {
    let new = Tally(answers, sharesAnswers: sharesAnswers)
    let old = Tally(reference, sharesAnswers: sharesAnswers)
    guard new.size > 0, old.size > 0 else { return }
    let labels = Set(answers.labels + reference.labels).sorted()
    let changes = labels.map {
      ShareChange(
        count: new.count(of: $0), total: new.size, referenceCount: old.count(of: $0), referenceTotal: old.size
      )
    }
    // Each label is tested both ways, and all those tests are one of two.
    let pValues = changes.map {
      4 * Double(labels.count)
        * min($0.pValue(tolerance: tolerance), $0.complement.pValue(tolerance: tolerance))
    }
    pValue = min(1, pValues.min() ?? 1, 2 * Self.jointPValue(of: changes))
    shifts = zip(labels, pValues).map { label, pValue in
      Drift.LabelShift(
        label: label, referenceShare: old.shares[label] ?? 0, share: new.shares[label] ?? 0,
        isSignificant: pValue * Drift.familyCount < Drift.significanceLevel)
    }
    .sorted { abs($0.change) > abs($1.change) }
  }

  /// Pearson's χ² of the two samples against the noncentral distribution that the tolerated effect gives it,
  /// whose root is nearly normal. Labels that are too rare for that are left out.
  private static func jointPValue(of changes: [ShareChange]) -> Double {
    let total = Double(changes[0].total)
    let referenceTotal = Double(changes[0].referenceTotal)
    let size = total * referenceTotal / (total + referenceTotal)
    let terms: [Double] = changes.compactMap { change in
      let pooled = Double(change.count + change.referenceCount) / (total + referenceTotal)
      return size * pooled < 2 ? nil : size * pow(change.share - change.referenceShare, 2) / pooled
    }
    guard terms.count > 1 else { return 1 }
    let freedom = Double(terms.count - 1)
    let noncentrality = size * toleratedEffect * toleratedEffect
    let mean = freedom + noncentrality
    let spread = ((freedom + 2 * noncentrality) / (2 * mean)).squareRoot()
    let score = (terms.reduce(0, +).squareRoot() - mean.squareRoot()) / spread
    return erfc(score / 2.0.squareRoot()) / 2
  }

  /// One sample's shares. The answers in one sentence go together, so they are worth one example at most.
  private struct Tally {
    let shares: [String: Double]
    let size: Int

    init(_ profile: AnswerProfile, sharesAnswers: Bool) {
      let total = sharesAnswers ? profile.counts.reduce(0, +) : profile.exampleCount
      let values = profile.counts.map { min(1, Double($0) / Double(max(1, total))) }
      shares = Dictionary(zip(profile.labels, values)) { first, _ in first }
      size = min(total, profile.exampleCount, 20_000)
    }

    func count(of label: String) -> Int { Int((Double(size) * (shares[label] ?? 0)).rounded()) }
  }
}
