import Glossa
import GlossaEvaluation
import GlossaTraining

/// Whether more of some texts than of the reference have any one trait, or stand out by any one measure.
struct TextTest {
  /// One thing that may have become commoner.
  struct Sign {
    enum Kind {
      case measure(TextProfile.Measure)
      case trait(TextTraits.Trait)
    }

    let kind: Kind
    /// The new texts that show it.
    let rows: [Int]
    let change: ShareChange
    /// Whether the reference had it too seldom to keep a count. `change` then has the most that it can have been.
    let isNew: Bool
    /// Its own p-value, and how many tests of its kind there were.
    let pValue: Double
    let testCount: Int

    var adjustedPValue: Double { min(1, pValue * Double(testCount)) }
    var referenceShare: Double { isNew ? 0 : change.referenceShare }

    /// The word that it is the presence of, unless that is a mark or an English function word.
    var word: String? {
      guard case .trait(.word(let word)) = kind, !functionWords.contains(word) else { return nil }
      return word.contains { $0.isLetter || $0.isNumber || !($0.isASCII || $0.isPunctuation) } ? word : nil
    }
  }

  /// The factor by which a sign's odds may grow without an alarm.
  static let tolerance = 1.25

  private static let functionWords = Set(FeatureOptions.englishStopWords)

  /// The signs that have grown with a p-value of their own below 0.01, the clearest first. For a new trait it is
  /// 0.05, since its test takes the reference to have had as many as it can have.
  let signs: [Sign]

  /// The p-values of the measures and of the traits, each by Bonferroni's rule. This is the lower.
  var pValue: Double { signs.map(\.adjustedPValue).min() ?? 1 }

  init(_ texts: [String], reference: TextProfile) {
    let traits = TextTraits(texts)
    let counts = reference.counts(of: traits)
    func change(count: Int, from referenceCount: Int) -> ShareChange {
      ShareChange(
        count: count, total: texts.count, referenceCount: referenceCount, referenceTotal: reference.textCount)
    }
    let measures = TextProfile.Measure.allCases
    var signs: [Sign] = zip(measures, reference.outliers(among: traits, counts: counts)).map {
      measure, rows in
      let change = change(count: rows.count, from: reference.outlierCount(by: measure))
      return Sign(
        kind: .measure(measure), rows: rows, change: change, isNew: false,
        pValue: change.pValue(tolerance: Self.tolerance), testCount: measures.count)
    }

    // A trait that few texts have on both sides together could prove nothing, and is no test (Tarone, 1990).
    let tested = counts.indices.filter { traits.counts[$0] + max(counts[$0], 1) >= 4 }
    let changes = tested.map {
      change(count: traits.counts[$0], from: max(counts[$0], reference.unkeptCount))
    }
    let pValues = changes.map { $0.pValue(tolerance: Self.tolerance) }
    var rows = [[Int]?](repeating: nil, count: counts.count)
    for (trait, pValue) in zip(tested, pValues) where pValue < 0.05 { rows[trait] = [] }
    for (row, text) in traits.texts.enumerated() {
      for trait in text.words + text.others { rows[trait]?.append(row) }
    }
    for (place, trait) in tested.enumerated() {
      guard let rows = rows[trait] else { continue }
      signs.append(
        Sign(
          kind: .trait(traits[trait]), rows: rows, change: changes[place], isNew: counts[trait] == 0,
          pValue: pValues[place], testCount: tested.count))
    }
    self.signs = signs.filter { $0.pValue < ($0.isNew ? 0.05 : 0.01) }.sorted {
      ($0.pValue, $1.change.count) < ($1.pValue, $0.change.count)
    }
  }
}
