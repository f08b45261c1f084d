import Glossa
import GlossaCorpora
import GlossaTraining

/// The topics of a pool's texts.
///
/// They are found by k-means in the ``TopicSpace`` of a sample, which has one text of each set of near-copies, so
/// that a form letter sent a thousand times counts once. Every row then gets the topic whose centre is nearest.
package struct TopicModel {
  package static let mostTopics = 1000
  /// The most texts that form the topics. Past this, time grows only in step with the pool.
  private static let sampleSize = 10_000
  private static let mapSize = 4000
  private static let keywordCount = 8
  private static let exampleCount = 4

  /// The topics, the largest first.
  package let topics: [Topic]
  /// The number of each row's topic. A row with no text has the first.
  package let rowTopics: [Int]

  private let pool: TextPool
  private let shownTexts: [String]
  private let sample: [Int]
  private let seed: UInt64

  /// - Parameters:
  ///   - pool: The texts, all embedded, of which some are not blank.
  ///   - shownTexts: Each text as it is to be shown.
  ///   - topicCount: How many topics to make, unless that is to be chosen.
  ///   - seed: Decides the sample, and where k-means starts.
  ///   - monitor: Hears of progress, and can cancel.
  package init(
    of pool: TextPool, shownAs shownTexts: [String], topicCount: Int?, seed: UInt64 = 0,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws {
    try monitor.report("Finding topics")
    let rows = pool.texts.indices.filter { !pool.texts[$0].isBlank }
    let sample = Array(
      Self.distinct(rows, in: pool, atLeast: topicCount ?? 1).shuffled(seed: seed).prefix(Self.sampleSize))
    let vectors = pool.vectors.gathering(sample)
    let space = TopicSpace(sample: vectors, topicCount: topicCount)
    let points = space.points(of: vectors)
    let count = try topicCount ?? space.bestTopicCount(for: points, seed: seed, monitor: monitor)
    let clusters = try KMeans(
      bestFor: points, count: min(count, sample.count), effort: 1_600_000, seed: seed, monitor: monitor)

    let rowClusters = try Self.clusters(
      of: rows, in: pool, sample: sample, space: space, found: clusters, monitor: monitor)
    let sizes = rowClusters.compactMap { $0 }.tally
    let order = sizes.sorted { ($0.value, $1.key) > ($1.value, $0.key) }.map(\.key)
    let numbers = Dictionary(uniqueKeysWithValues: zip(order, 1...))

    let members = clusters.members
    let keywords = Keywords(ofGroups: order.map { members[$0].map { pool.texts[sample[$0]] } })
    topics = order.enumerated().map { index, cluster in
      let typical = Self.mostTypical(of: members[cluster], among: space.centred).map { sample[$0] }
      // A text without boilerplate makes the clearer example.
      let examples = (typical.filter { shownTexts[$0] == pool.texts[$0] } + typical).distinct.prefix(
        Self.exampleCount)
      return Topic(
        number: index + 1, count: sizes[cluster, default: 0] + (index == 0 ? pool.count - rows.count : 0),
        keywords: keywords.telling(ofGroup: index, count: Self.keywordCount),
        examples: examples.map { shownTexts[$0] })
    }
    rowTopics = rowClusters.map { $0.flatMap { numbers[$0] } ?? 1 }
    self.pool = pool
    self.shownTexts = shownTexts
    self.sample = sample
    self.seed = seed
  }

  /// Some of the texts that formed the topics, and some of every topic, on a plane.
  package func map(monitor: ProgressMonitor = ProgressMonitor()) throws -> [MapPoint] {
    var seen: Set<Int> = []
    let rows = sample.enumerated().filter { seen.insert(rowTopics[$1]).inserted || $0 < Self.mapSize }.map(
      \.element)
    let layout = try MapLayout(pool.vectors.gathering(rows), seed: seed, monitor: monitor)
    return zip(rows, layout.places).map { MapPoint(text: shownTexts[$0], topic: rowTopics[$0], place: $1) }
  }

  /// Each row's cluster, unless it is not among `rows`. Equal texts are looked at once.
  private static func clusters(
    of rows: [Int], in pool: TextPool, sample: [Int], space: TopicSpace, found: KMeans,
    monitor: ProgressMonitor
  ) throws -> [Int?] {
    var clusters = Dictionary(zip(sample.map { pool.texts[$0] }, found.matches.map(\.row))) { first, _ in
      first
    }
    var seen = Set(clusters.keys)
    let others = rows.filter { seen.insert(pool.texts[$0]).inserted }
    for start in stride(from: 0, to: others.count, by: sampleSize) {
      try monitor.report("Giving each row a topic", start, of: others.count)
      let block = Array(others[start...].prefix(sampleSize))
      let matches = space.points(of: pool.vectors.gathering(block)).nearestRows(in: found.centres)
      for (row, match) in zip(block, matches) { clusters[pool.texts[row]] = match.row }
    }
    return pool.texts.map { clusters[$0] }
  }

  /// The first row of each set of near-copies or, if those are too few, of equal texts.
  private static func distinct(_ rows: [Int], in pool: TextPool, atLeast count: Int) -> [Int] {
    let groups = pool.copyGroups()
    var seenGroups: Set<Int> = []
    let firsts = rows.filter { seenGroups.insert(groups[$0]).inserted }
    var seenTexts: Set<String> = []
    return firsts.count >= count ? firsts : rows.filter { seenTexts.insert(pool.texts[$0]).inserted }
  }

  /// The members that are nearest to the mean of them all.
  private static func mostTypical(of members: [Int], among vectors: MatrixView) -> [Int] {
    let own = vectors.gathering(members)
    let mean = MatrixView(own.meanRow, columnCount: own.columnCount)
    return mean.neighbors(in: own, count: 2 * exampleCount).joined().map { members[$0.row] }
  }
}

/// A text on the map of topics.
package struct MapPoint: Sendable {
  package let text: String
  package let topic: Int
  /// From 0 to 1 in both directions.
  package let place: SIMD2<Float>
}
