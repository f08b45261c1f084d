import Glossa
import GlossaCorpora

/// The words that have become at least three times as common, and the topics that they form.
struct NewWords {
  private static let mostTerms = 30
  private static let mostTopics = 8

  private struct Word {
    let spelling: String
    let sign: TextTest.Sign

    /// How much one text that has it tells: the logarithm of its growth.
    var weight: Double { log(sign.change.share / max(1e-6, sign.change.referenceShare)) }
  }

  private let words: [Word]

  /// - Parameter isDrifted: If not, the evidence for a word must be stronger, since chance alone brings up a few.
  init(among signs: [TextTest.Sign], isDrifted: Bool) {
    let clear = signs.filter {
      $0.change.share >= 3 * $0.change.referenceShare && (isDrifted || $0.pValue < 3e-4)
    }
    words = clear.compactMap { sign in sign.word.map { Word(spelling: $0, sign: sign) } }
  }

  /// The clearest first.
  var terms: [Drift.NewTerm] {
    words.prefix(Self.mostTerms).map {
      Drift.NewTerm(
        term: $0.spelling, count: $0.sign.change.count, share: $0.sign.change.share,
        referenceShare: $0.sign.referenceShare)
    }
  }

  /// Each topic in turn is the texts, of those that are left, that have the word which tells most about them.
  func topics(in texts: [String]) -> [Drift.NewTopic] {
    var left = Set(texts.indices)
    var topics: [Drift.NewTopic] = []
    while topics.count < Self.mostTopics, let seed = ranking(in: left, leastCount: 3).first {
      let members = Set(seed.sign.rows).intersection(left)
      let keywords = ranking(in: members, leastCount: max(2, members.count / 10)).prefix(6)
      let matches = keywords.flatMap(\.sign.rows).tally
      let order = members.sorted().sorted { matches[$0, default: 0] > matches[$1, default: 0] }
      let distinct = order.map { texts[$0] }.distinct
      let examples: [String] = distinct.prefix(3).map { $0.count > 240 ? "\($0.prefix(240))…" : $0 }
      topics.append(
        Drift.NewTopic(count: members.count, keywords: keywords.map(\.spelling), examples: examples))
      left.subtract(members)
    }
    return topics.sorted { $0.count > $1.count }
  }

  /// The words that enough of some texts have, by their weight times that number.
  private func ranking(in rows: Set<Int>, leastCount: Int) -> [Word] {
    let counts = words.map { $0.sign.rows.count(where: rows.contains) }
    let merits = zip(counts, words).map { Double($0) * $1.weight }
    return words.indices.filter { counts[$0] >= leastCount }.sorted { merits[$0] > merits[$1] }.map {
      words[$0]
    }
  }
}
