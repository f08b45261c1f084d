import Glossa
import GlossaTraining

/// The space in which topics are clusters: a text stands at the mean of its nearest neighbours in a sample.
///
/// That draws each text towards the dense middle of its topic, and away from the accidents of its wording.
struct TopicSpace {
  private static let mostNeighbors = 10
  /// How many texts the search for the number of topics looks at.
  private static let searchSize = 3000
  private static let mostFoundTopics = 200

  private let sample: MatrixView
  /// The sample's vectors without what all have in common, at length 1.
  let centred: MatrixView
  private let neighborCount: Int

  /// - Parameter topicCount: How many topics there will be, if that is known.
  init(sample: MatrixView, topicCount: Int?) {
    self.sample = sample
    centred = sample.centred
    for row in 0..<sample.rowCount { centred[row].scaleToUnitLength() }
    // Neighbours must be fewer than a small topic's texts.
    neighborCount = max(1, min(Self.mostNeighbors, sample.rowCount / max(20, 2 * (topicCount ?? 0))))
  }

  /// Where each of `vectors` stands, at length 1.
  func points(of vectors: MatrixView) -> MatrixView {
    let points = MatrixView(rowCount: vectors.rowCount, columnCount: vectors.columnCount)
    for (row, neighbors) in vectors.neighbors(in: sample, count: neighborCount).enumerated() {
      for neighbor in neighbors { points[row].add(centred[neighbor.row]) }
      points[row].scaleToUnitLength()
    }
    return points
  }

  /// The fewest topics that part the sample about as well as any number does.
  ///
  /// - Parameter points: Where the sample's own texts stand.
  func bestTopicCount(for points: MatrixView, seed: UInt64, monitor: ProgressMonitor) throws -> Int {
    let rows = 0..<min(points.rowCount, Self.searchSize)
    let most = min(Self.mostFoundTopics, rows.count / 3, Int(1.5 * Double(points.rowCount).squareRoot()))
    let counts = Array(sequence(first: 2) { $0 + max(1, $0 / 4) }.prefix { $0 <= most })
    let done = Locked(0)
    let scores = try Parallel.map(counts.count) { index in
      let clusters = try KMeans(
        bestFor: points.rows(rows), count: counts[index], effort: 20_000, seed: seed, monitor: monitor)
      try monitor.report("Choosing the number of topics", done.increment(), of: counts.count)
      // Almost any texts fall into two or three heaps, which tell little.
      return centred.rows(rows).silhouette(of: clusters.members) * (1 - 1 / Double(counts[index]))
    }
    let best = scores.max() ?? 0
    return zip(counts, scores).first { $1 > 0 && $1 >= 0.93 * best }?.0 ?? 1
  }
}

extension KMeans {
  /// The best of up to ten starts: as many as keep starts × points × clusters within `effort`.
  init(bestFor points: MatrixView, count: Int, effort: Int, seed: UInt64, monitor: ProgressMonitor) throws {
    try self.init(points, count: count, seed: seed, monitor: monitor)
    for start in stride(from: 1, to: min(10, effort / (points.rowCount * count)), by: 1) {
      let other = try KMeans(points, count: count, seed: seed &+ UInt64(start), monitor: monitor)
      if other.score > score { self = other }
    }
  }
}
