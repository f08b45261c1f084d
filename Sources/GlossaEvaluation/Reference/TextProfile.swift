import Glossa
import GlossaCorpora

/// What some reference texts are like, without any of their text: how many have each common trait, which is
/// known by its hash alone, and where the usual range of a few measures ends.
package struct TextProfile: Sendable {
  /// A way in which one text can stand out. Each is a number that is higher the more it does.
  package enum Measure: Int, CaseIterable, Sendable {
    case long, short
    /// The excess of words that the profile lacks.
    case unknownWords
    /// The excess of the words' inverse document frequencies.
    case rareWords
    /// How surprising it is that the text lacks those words that it does, of the ones that many texts have.
    case missingWords
  }

  private struct Settings: Codable {
    var textCount: Int
    /// A trait that fewer texts have is not kept.
    var leastCount: Int
    var unknownRate = 0.0
    var meanRarity = 0.0
    /// For each measure, the end of its usual range, and how many of the texts lie beyond it.
    var limits: [Double] = []
    var outlierCounts: [Int] = []
  }

  /// The share of the texts that may lie beyond each limit.
  private static let tail = 0.03

  private var settings: Settings
  /// In ascending order.
  private let keys: StoredArray<UInt32>
  private let counts: StoredArray<UInt16>

  package var textCount: Int { settings.textCount }

  /// The most texts that can have had a trait that is not kept.
  package var unkeptCount: Int { settings.leastCount - 1 }

  /// - Parameter traits: Those of 1 to 65,535 texts.
  init(_ traits: TextTraits, traitLimit: Int) {
    let shared = traits.counts.filter { $0 > 1 }.sorted(by: >)
    let least = shared.count > traitLimit ? shared[traitLimit] + 1 : 2
    let kept = traits.counts.indices.filter { traits.counts[$0] >= least }
      .map { (key: traits.key(of: $0), count: UInt16(clamping: traits.counts[$0])) }.sorted { $0 < $1 }
    keys = StoredArray(kept.map(\.key))
    counts = StoredArray(kept.map(\.count))
    settings = Settings(textCount: traits.texts.count, leastCount: least)

    // Each text is measured against the others, without its own copies, as a new text would be.
    let copies = traits.texts.tally
    let tables = Tables(settings)
    let sums = traits.texts.map { tables.sums(of: $0, counts: traits.counts, leavingOut: copies[$0] ?? 1) }
    let wordCount = Double(max(1, sums.reduce(0) { $0 + $1.wordCount }))
    settings.unknownRate = sums.reduce(0) { $0 + $1.unknown } / wordCount
    settings.meanRarity = sums.reduce(0) { $0 + $1.rarity } / wordCount
    for measure in Measure.allCases {
      let values = sums.map { value(of: measure, for: $0) }.sorted(by: >)
      let limit = values[Int(Self.tail * Double(values.count))]
      settings.limits.append(limit)
      settings.outlierCounts.append(values.count { $0 > limit })
    }
  }

  /// For each of other texts' traits, how many reference texts have it, or 0 if it is not kept.
  package func counts(of traits: TextTraits) -> [Int] {
    traits.counts.indices.map { trait in
      guard traits.counts[trait] > 0 else { return 0 }
      let key = traits.key(of: trait)
      let place = (0..<keys.count).partitionPoint { keys[$0] >= key }
      return place < keys.count && keys[place] == key ? min(textCount, Int(counts[place])) : 0
    }
  }

  /// How many reference texts lie beyond a measure's usual range.
  package func outlierCount(by measure: Measure) -> Int { settings.outlierCounts[measure.rawValue] }

  /// For each measure, the other texts that lie beyond its usual range.
  ///
  /// - Parameter counts: What `counts(of:)` gives for `traits`.
  package func outliers(among traits: TextTraits, counts: [Int]) -> [[Int]] {
    let tables = Tables(settings)
    let sums = traits.texts.map { tables.sums(of: $0, counts: counts, leavingOut: 0) }
    return Measure.allCases.map { measure in
      sums.indices.filter { value(of: measure, for: sums[$0]) > settings.limits[measure.rawValue] }
    }
  }

  /// An excess is divided by the root of the number of words, so that short texts are no likelier to stand out.
  private func value(of measure: Measure, for sums: Sums) -> Double {
    let count = Double(max(1, sums.wordCount))
    let value: Double =
      switch measure {
      case .long: Double(sums.length)
      case .short: -Double(sums.length)
      case .unknownWords: (sums.unknown - count * settings.unknownRate) / count.squareRoot()
      case .rareWords: (sums.rarity - count * settings.meanRarity) / count.squareRoot()
      case .missingWords: -sums.usualness
      }
    // Texts that tie with a limit must do so whatever the order of their words.
    return (1000 * value).rounded() / 1000
  }

  /// Sums over one text's distinct words.
  private struct Sums {
    let length: Int
    let wordCount: Int
    var unknown = 0.0
    var rarity = 0.0
    var usualness = 0.0
  }

  /// What a word adds to the sums, by the number of reference texts that have it.
  private struct Tables {
    private let leastCount: Int
    private let rarities: [Double]
    private let usualnesses: [Double]

    init(_ settings: Settings) {
      let total = Double(settings.textCount)
      let least = settings.leastCount
      leastCount = least
      rarities = (0...settings.textCount).map { log(total / ($0 < least ? Double(least) / 2 : Double($0))) }
      usualnesses = (0...settings.textCount).map { count in
        count < least || 10 * count < settings.textCount ? 0 : -log(1 - Double(count) / (total + 1))
      }
    }

    func sums(of text: TextTraits.Text, counts: [Int], leavingOut copyCount: Int) -> Sums {
      var sums = Sums(length: text.length, wordCount: text.words.count)
      for word in text.words {
        let count = counts[word] - copyCount
        sums.unknown += count < leastCount ? 1 : 0
        sums.rarity += rarities[count]
        sums.usualness += usualnesses[count]
      }
      return sums
    }
  }
}

extension TextProfile: StoredComponent {
  private static let kind = "text_profile"

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    self.settings = settings
    keys = try component.section("keys")
    counts = try component.section("counts", count: keys.count)
    let total = settings.textCount
    try component.require(
      (1...Int(UInt16.max)).contains(total) && (2...total + 1).contains(settings.leastCount)
        && settings.limits.count == Measure.allCases.count
        && settings.outlierCounts.count == Measure.allCases.count
        && settings.outlierCounts.allSatisfy((0...total).contains), "its counts are impossible")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, settings: settings, sections: ["keys": keys.bytes, "counts": counts.bytes])
  }
}
