import Glossa
import GlossaTraining

/// Puts vectors of length 1 in clusters, so as to raise the sum of their cosines to their clusters' centres.
///
/// Spherical k-means (Dhillon and Modha, 2001), started by greedy k-means++ (Arthur and Vassilvitskii, 2007).
struct KMeans {
  private static let mostIterations = 30
  /// How many points are tried for each first centre.
  private static let trialCount = 8

  /// A row for each cluster, at length 1.
  private(set) var centres: MatrixView
  /// Each point's cluster and its cosine to that centre. The row is -1 where a fixed centre is nearer.
  private(set) var matches: [Match] = []

  /// - Parameters:
  ///   - points: A row for each point.
  ///   - count: How many clusters to make, from 1 to the number of points.
  ///   - fixed: Further centres that never move, so that the clusters form where those are not.
  ///   - seed: Decides the first centres.
  ///   - monitor: Can stop the work.
  init(
    _ points: MatrixView, count: Int, besides fixed: MatrixView? = nil, seed: UInt64, monitor: ProgressMonitor
  )
    throws
  {
    let none = [Float](repeating: -1, count: points.rowCount)
    let covered = fixed.map { points.nearestRows(in: $0).map { max(-1, $0.similarity) } } ?? none
    centres = points.gathering(try Self.firstCentres(points, count, covered: covered, seed: seed, monitor))
    for iteration in 0...Self.mostIterations {
      try monitor.checkCancellation()
      let earlier = matches
      matches = zip(points.nearestRows(in: centres), covered).map {
        $0.similarity >= $1 ? $0 : Match(row: -1, similarity: $1)
      }
      let moveCount = zip(earlier, matches).count { $0.row != $1.row }
      if iteration == Self.mostIterations || (iteration > 0 && moveCount <= points.rowCount / 1000) { break }
      moveCentres(to: points)
    }
  }

  /// The sum of the points' cosines to their centres.
  var score: Double { matches.reduce(0) { $0 + Double($1.similarity) } }

  /// The points of each cluster, from the nearest to its centre outwards.
  var members: [[Int]] {
    var members = [[Int]](repeating: [], count: centres.rowCount)
    for (point, match) in matches.enumerated() where match.row >= 0 { members[match.row].append(point) }
    return members.map { $0.sorted { matches[$0].similarity > matches[$1].similarity } }
  }

  /// A centre with no points stays where it is.
  private func moveCentres(to points: MatrixView) {
    let used = Set(matches.map(\.row)).filter { $0 >= 0 }
    for cluster in used { centres[cluster].fill(with: 0) }
    for (point, match) in matches.enumerated() where match.row >= 0 { centres[match.row].add(points[point]) }
    for cluster in used { centres[cluster].scaleToUnitLength() }
  }

  /// Draws a few points, the farther from any centre the likelier, and takes the one that helps most; and again.
  ///
  /// - Parameter start: Each point's cosine to the nearest centre that there is already.
  private static func firstCentres(
    _ points: MatrixView, _ count: Int, covered start: [Float], seed: UInt64, _ monitor: ProgressMonitor
  ) throws -> [Int] {
    var generator = SeededGenerator(seed: seed)
    var covered = start
    let products = MatrixView(rowCount: trialCount, columnCount: points.rowCount)
    return try (0..<count).map { _ in
      try monitor.checkCancellation()
      var total = 0.0
      let bounds = covered.map { similarity in
        total += Double(max(0, 1 - similarity))
        return total
      }
      let trials = (0..<trialCount).map { _ in
        let drawn = generator.uniform() * total
        return min(bounds.count - 1, bounds.indices.partitionPoint { bounds[$0] > drawn })
      }
      let candidates = points.gathering(trials)
      Parallel.forEachBlock(of: points.rowCount, size: 2048) {
        BLAS.multiply(candidates, points.rows($0).transposed, into: products.columns($0))
      }
      let gains = trials.indices.map { trial in
        zip(products[trial], covered).reduce(Float(0)) { $0 + max(0, $1.0 - $1.1) }
      }
      let best = gains.indices.max { gains[$0] < gains[$1] } ?? 0
      covered = zip(products[best], covered).map { max($0, $1) }
      return trials[best]
    }
  }
}
