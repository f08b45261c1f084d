import Glossa
import GlossaTraining

extension MatrixView {
  /// How much nearer these rows of length 1 are to their own clusters than to the next, from -1 to 1.
  ///
  /// It is the mean silhouette (Rousseeuw, 1987) under the distance 1 - cosine. A row's mean cosine to a cluster is
  /// its dot product with that cluster's mean, so no pairs are compared.
  func silhouette(of clusters: [[Int]]) -> Double {
    let clusters = clusters.filter { !$0.isEmpty }
    guard clusters.count > 1 else { return 0 }
    let means = MatrixView(clusters.flatMap { gathering($0).meanRow }, columnCount: columnCount)
    var owners = [Int](repeating: 0, count: rowCount)
    for (cluster, members) in clusters.enumerated() {
      for member in members { owners[member] = cluster }
    }
    let widths = mapSimilarities(to: means) { row, similarities -> Float in
      let size = Float(clusters[owners[row]].count)
      guard size > 1 else { return 0 }
      let own = (size * similarities[owners[row]] - 1) / (size - 1)
      similarities[owners[row]] = -1
      let next = similarities.max() ?? -1
      return (own - next) / Swift.max(1e-6, 1 - Swift.min(own, next))
    }
    return widths.reduce(0) { $0 + Double($1) } / Double(rowCount)
  }
}
