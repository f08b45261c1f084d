import Glossa
import GlossaTraining

/// Places vectors on a plane so that neighbours stay neighbours.
///
/// As in UMAP (McInnes et al., 2018), each point is drawn to its nearest neighbours and pushed from a few random
/// points, under the affinity 1 / (1 + distance²). Points start at their two principal components.
struct MapLayout {
  private static let neighborCount = 8
  private static let epochCount = 120
  private static let repulsionsPerNeighbor = 3

  /// Each vector's place, from 0 to 1 in both directions.
  let places: [SIMD2<Float>]

  init(_ vectors: MatrixView, seed: UInt64, monitor: ProgressMonitor) throws {
    var generator = SeededGenerator(seed: seed)
    var points = Self.principalComponents(of: vectors, using: &generator)
    let neighbors = vectors.neighbors(in: vectors, count: Self.neighborCount + 1)
    for epoch in 0..<Self.epochCount {
      try monitor.report("Drawing the map", epoch, of: Self.epochCount)
      let rate = 1 - Float(epoch) / Float(Self.epochCount)
      for point in points.indices {
        for neighbor in neighbors[point] where neighbor.row != point {
          let gap = points[neighbor.row] - points[point]
          let pull: SIMD2<Float> = gap * (rate / (1 + (gap * gap).sum()))
          points[point] += pull
          points[neighbor.row] -= pull
          for _ in 0..<Self.repulsionsPerNeighbor {
            let away = points[point] - points[generator.integer(below: points.count)]
            let square = (away * away).sum()
            points[point] += away * (2 * rate / ((0.1 + square) * (1 + square)))
          }
        }
      }
    }
    let low = points.reduce(SIMD2<Float>(repeating: .infinity)) { pointwiseMin($0, $1) }
    let high = points.reduce(low) { pointwiseMax($0, $1) }
    let extent = pointwiseMax(high - low, SIMD2(repeating: 1e-3))
    places = points.map {
      (($0 - (low + high) / 2) / extent + 0.5).clamped(lowerBound: .zero, upperBound: .one)
    }
  }

  /// By power iteration, scaled to a deviation of 5, and with a little noise that parts equal vectors.
  private static func principalComponents(of vectors: MatrixView, using generator: inout SeededGenerator)
    -> [SIMD2<Float>]
  {
    let centred = vectors.centred
    let axes = MatrixView(
      (0..<2 * vectors.columnCount).map { _ in Float(generator.normal()) }, columnCount: vectors.columnCount)
    let scores = MatrixView(rowCount: 2, columnCount: vectors.rowCount)
    for _ in 0..<20 {
      BLAS.multiply(axes, centred.transposed, into: scores)
      scores[0].scaleToUnitLength()
      scores[1].add(scores[0], times: -Float(BLAS.dot(scores[0], scores[1])))
      scores[1].scaleToUnitLength()
      BLAS.multiply(scores, centred, into: axes)
    }
    let scale = 5 * Float(vectors.rowCount).squareRoot()
    return (0..<vectors.rowCount).map { point in
      let noise = SIMD2(Float(generator.normal()), Float(generator.normal()))
      return scale * SIMD2(scores[0][point], scores[1][point]) + 0.05 * noise
    }
  }
}
