import Glossa

/// One of a matrix's rows, and its dot product with some vector: their cosine, where both have length 1.
package struct Match: Sendable {
  package let row: Int
  package let similarity: Float

  package init(row: Int, similarity: Float) {
    self.row = row
    self.similarity = similarity
  }
}

extension MatrixView {
  /// A new matrix with copies of `rows`, in that order.
  package func gathering(_ rows: [Int]) -> MatrixView {
    let copy = MatrixView(rowCount: rows.count, columnCount: columnCount)
    for (index, row) in rows.enumerated() { copy[index].assign(self[row]) }
    return copy
  }

  /// A new matrix with these rows and then those of `other`.
  package func appending(_ other: MatrixView) -> MatrixView {
    let both = MatrixView(rowCount: rowCount + other.rowCount, columnCount: columnCount)
    both.rows(0..<rowCount).assign(self)
    both.rows(rowCount..<both.rowCount).assign(other)
    return both
  }

  /// The mean of the rows, or zeros if there are none.
  package var meanRow: [Float] {
    var mean = [Float](repeating: 0, count: columnCount)
    mean.withVectorView { mean in
      for row in 0..<rowCount { mean.add(self[row], times: 1 / Float(rowCount)) }
    }
    return mean
  }

  /// A new matrix with the mean taken from each row.
  package var centred: MatrixView {
    let copy = gathering(Array(0..<rowCount))
    var mean = meanRow
    mean.withVectorView { mean in
      for row in 0..<rowCount { copy[row].add(mean, times: -1) }
    }
    return copy
  }

  /// What `read` makes of each row's dot products with the rows of `others`, computed on every core.
  package func mapSimilarities<Result>(to others: MatrixView, _ read: (_ row: Int, VectorView) -> Result)
    -> [Result]
  {
    Parallel.mapBlocks(of: rowCount, size: 256) { block in
      let products = MatrixView(rowCount: block.count, columnCount: others.rowCount)
      BLAS.multiply(rows(block), others.transposed, into: products)
      return withExtendedLifetime(products) { block.map { read($0, products[$0 - block.lowerBound]) } }
    }
    .flatMap { $0 }
  }

  /// For each row, the most similar row of `others`, and of equally similar ones the first.
  package func nearestRows(in others: MatrixView) -> [Match] {
    mapSimilarities(to: others) { _, similarities in
      var best = Match(row: -1, similarity: -.infinity)
      for row in 0..<similarities.count where similarities[row] > best.similarity {
        best = Match(row: row, similarity: similarities[row])
      }
      return best
    }
  }

  /// For each row, the `count` most similar rows of `others`, the nearest first.
  package func neighbors(in others: MatrixView, count: Int) -> [[Match]] {
    mapSimilarities(to: others) { _, similarities in
      var nearest: [Match] = []
      var floor = -Float.infinity
      for row in 0..<similarities.count where similarities[row] > floor {
        let place = nearest.indices.partitionPoint { nearest[$0].similarity < similarities[row] }
        nearest.insert(Match(row: row, similarity: similarities[row]), at: place)
        if nearest.count > count { nearest.removeLast() }
        if nearest.count == count { floor = nearest[count - 1].similarity }
      }
      return nearest
    }
  }
}

extension Array {
  /// The elements in a random order that is the same on every system.
  package func shuffled(seed: UInt64) -> [Element] {
    var generator = SeededGenerator(seed: seed)
    var elements = self
    generator.shuffle(&elements)
    return elements
  }
}
