import Glossa
import GlossaCorpora
import GlossaTraining

/// Chooses the rows of a pool that are most worth labelling: varied ones at first, then uncertain and varied ones.
///
/// Varied rows are those nearest to the centres of k-means. Uncertain and varied ones are the same, among the rows
/// that a model is least sure of (Zhdanov, 2019). No row that is labelled or excluded is given, nor a near-copy of
/// such a row or of another that is given.
package struct RowSelector: Sendable {
  /// How many of the least sure rows compete for each place.
  private static let shortlistFactor = 10
  /// Bounds on one round of k-means, which keep a large choice linear in its size.
  private static let mostCentres = 1000
  private static let mostPoints = 10_000
  private static let mostFixedCentres = 3000

  /// The labels of each row that has been labelled, numbered from 0.
  package var labeled: [Int: [Int]] = [:]
  /// Other rows that are not wanted, such as those that were skipped.
  package var excluded: Set<Int> = []

  private let pool: TextPool
  private let seed: UInt64

  package init(pool: TextPool, seed: UInt64 = 0) {
    self.pool = pool
    self.seed = seed
  }

  /// The next `count` rows among those that are embedded, or all that are left if they are fewer.
  ///
  /// - Parameters:
  ///   - count: How many rows are wanted.
  ///   - model: A classifier fitted on the labelled rows, if there is one.
  ///   - monitor: Hears of progress, and can cancel.
  package func next(_ count: Int, model: QuickClassifier?, monitor: ProgressMonitor = ProgressMonitor())
    throws
    -> [Int]
  {
    let open = try openRows(monitor: monitor)
    guard let model, knowsTheLabels else { return try varied(count, among: open, monitor: monitor) }
    let doubts = stride(from: 0, to: open.count, by: Self.mostPoints).flatMap { start in
      model.uncertainties(of: pool.vectors.gathering(Array(open[start...].prefix(Self.mostPoints))))
    }
    return try uncertain(count, among: open, doubts: doubts, monitor: monitor)
  }

  /// The same by another model's doubts, which are higher where it is less sure. Rows without one come last.
  package func next(_ count: Int, uncertainties: [Int: Float], monitor: ProgressMonitor = ProgressMonitor())
    throws -> [Int]
  {
    let open = try openRows(monitor: monitor)
    let scored = open.filter { uncertainties[$0] != nil }
    let rows = scored.count >= count ? scored : open
    return try uncertain(
      count, among: rows, doubts: rows.map { uncertainties[$0] ?? -.infinity }, monitor: monitor)
  }

  /// Whether a model's doubts can be trusted. While many labels have one example, others are yet to be found: their
  /// share estimates the chance that the next text has a new label (Good, 1953).
  package var knowsTheLabels: Bool {
    let counts = labeled.values.joined().tally.values
    let exampleCount = labeled.values.count { !$0.isEmpty }
    return exampleCount >= 20 && counts.count >= 2 && 6 * counts.count { $0 == 1 } <= exampleCount
  }

  /// The first embedded row of each set of near-copies that has none labelled or excluded.
  private func openRows(monitor: ProgressMonitor) throws -> [Int] {
    _ = try pool.vectors(ofRows: Array(labeled.keys), monitor: monitor)
    let ready = pool.embeddedRows
    let groups = pool.copyGroups()
    var taken = Set(excluded.union(labeled.keys).map { groups[$0] })
    return ready.filter { taken.insert(groups[$0]).inserted }
  }

  private func uncertain(_ count: Int, among rows: [Int], doubts: [Float], monitor: ProgressMonitor) throws
    -> [Int]
  {
    let ranked = rows.indices.sorted { doubts[$0] > doubts[$1] }.map { rows[$0] }
    // A shortlist that is most of the pool would say nothing of the model's doubts.
    let length = max(count, min(min(count, rows.count) * Self.shortlistFactor, rows.count / 3))
    return try varied(count, among: Array(ranked.prefix(length)), avoidingLabeled: false, monitor: monitor)
  }

  /// Rows from the middles of clusters, those of the largest clusters first.
  private func varied(_ count: Int, among rows: [Int], avoidingLabeled: Bool = true, monitor: ProgressMonitor)
    throws
    -> [Int]
  {
    guard count < rows.count else { return rows }
    let known = avoidingLabeled ? labeled.keys.sorted() : []
    var chosen: [Int] = []
    var rest = rows.shuffled(seed: seed)
    while chosen.count < count {
      try monitor.report("Choosing rows", chosen.count, of: count)
      let size = min(count - chosen.count, Self.mostCentres)
      let sample = Array(rest.prefix(Self.mostPoints))
      let fixed = Array((known + chosen).suffix(Self.mostFixedCentres))
      let clusters = try KMeans(
        pool.vectors.gathering(sample), count: size,
        besides: fixed.isEmpty ? nil : pool.vectors.gathering(fixed),
        seed: seed, monitor: monitor)
      let middles = clusters.members.sorted { $0.count > $1.count }.compactMap(\.first).map { sample[$0] }
      // Texts that differ may have one vector, as when the encoder knows none of their words.
      var found = Set(middles)
      let spares = sample.filter { found.count < size && found.insert($0).inserted }
      chosen += middles + spares
      rest.removeAll(where: found.contains)
      rest = Array(rest.dropFirst(sample.count - size) + rest.prefix(sample.count - size))
    }
    return chosen
  }
}

extension QuickClassifier {
  /// How near each vector is to having other labels, up to 1 where that is as likely as not.
  fileprivate func uncertainties(of vectors: MatrixView) -> [Float] {
    let probabilities = probabilities(of: vectors)
    return (0..<vectors.rowCount).map { row in
      if isMultiLabel { return probabilities[row].reduce(0) { max($0, 1 - abs(2 * $1 - 1)) } }
      var best: Float = 0
      var second: Float = 0
      for probability in probabilities[row] {
        second = max(second, min(best, probability))
        best = max(best, probability)
      }
      return 1 - (best - second)
    }
  }
}
