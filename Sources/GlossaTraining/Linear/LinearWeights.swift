import Glossa

/// A linear model's weights, packed as its file stores them.
struct LinearWeights {
  let matrix: WeightMatrix
  var bias: [Float]
  let shared: [Float]?

  func component(features: FeatureExtractor) -> ModelComponent {
    LinearScorer.component(features: features, weights: matrix, bias: bias, shared: shared)
  }

  /// Gathers strips from any thread, and packs them.
  ///
  /// A matrix that fits its budget is dense. A larger one keeps only its largest weights, and never exists whole.
  struct Collector {
    /// What is kept of one strip. The entries are in order of feature, and absent if the matrix is dense.
    struct Part {
      var entries: [(feature: UInt32, column: UInt16, weight: Float)] = []
      let bias: [Float]
      let shared: [Float]?
    }

    private let featureCount: Int
    private let columnCount: Int
    private let dense: MutableBuffer<Float>?
    private let budget: Int
    private let keepsSmallWeights: Bool

    /// - Parameters:
    ///   - budget: how many bytes the matrix may take.
    ///   - isSparse: whether most weights are exactly zero, and all the others matter.
    init(featureCount: Int, columnCount: Int, budget: Int, isSparse: Bool) {
      (self.featureCount, self.columnCount, self.budget) = (featureCount, columnCount, budget)
      keepsSmallWeights = isSparse
      let isDense = featureCount * Self.denseRowSize(columnCount: columnCount) <= budget || columnCount <= 16
      dense = isDense ? MutableBuffer(uninitializedCount: featureCount * columnCount) : nil
    }

    /// The bytes that a feature's weights take in a dense matrix, with their scale.
    static func denseRowSize(columnCount: Int) -> Int {
      columnCount <= 4 ? 2 * columnCount + (columnCount > 2 ? 4 : 0) : columnCount + 4
    }

    func take(_ strip: WeightStrip) -> Part {
      var part = Part(bias: strip.bias, shared: strip.shared)
      let (first, count, weights) = (strip.columns.lowerBound, strip.columns.count, strip.weights.start)
      if let output = dense?.start {
        for feature in 0..<featureCount {
          for lane in 0..<count {
            output[feature &* columnCount &+ first &+ lane] = weights[feature &* strip.stride &+ lane]
          }
        }
        return part
      }
      var largest: Float = 0
      for feature in 0..<featureCount where !keepsSmallWeights {
        for lane in 0..<count { largest = max(largest, weights[feature &* strip.stride &+ lane].magnitude) }
      }
      let floor = largest / 1024
      for feature in 0..<featureCount {
        for lane in 0..<count where weights[feature &* strip.stride &+ lane].magnitude > floor {
          part.entries.append(
            (UInt32(feature), UInt16(first + lane), weights[feature &* strip.stride &+ lane]))
        }
      }
      return part
    }

    func weights(from parts: [Part]) -> LinearWeights {
      let shared = parts.compactMap(\.shared).flatMap { $0 }
      return LinearWeights(
        matrix: matrix(from: parts), bias: parts.flatMap(\.bias), shared: shared.isEmpty ? nil : shared)
    }

    private func matrix(from parts: [Part]) -> WeightMatrix {
      if let dense {
        return WeightMatrix(
          UnsafeBufferPointer(dense.elements), columnCount: columnCount,
          precision: columnCount <= 4 ? .int16 : .int8)
      }
      let floor = self.floor(keeping: (budget - 8 * featureCount) / 3, of: parts)
      var starts = [UInt32](repeating: 0, count: featureCount + 1)
      for part in parts {
        for entry in part.entries where entry.weight.magnitude >= floor {
          starts[Int(entry.feature) + 1] += 1
        }
      }
      for feature in 0..<featureCount { starts[feature + 1] += starts[feature] }
      var next = starts
      var columns = [UInt16](repeating: 0, count: Int(starts[featureCount]))
      var weights = [Float](repeating: 0, count: columns.count)
      for part in parts {
        for entry in part.entries where entry.weight.magnitude >= floor {
          let place = Int(next[Int(entry.feature)])
          (columns[place], weights[place]) = (entry.column, entry.weight)
          next[Int(entry.feature)] += 1
        }
      }
      return WeightMatrix(
        rowStarts: starts, columns: columns, weights: weights, columnCount: columnCount, precision: .int8)
    }

    /// A magnitude that at most `limit` of the entries reach.
    private func floor(keeping limit: Int, of parts: [Part]) -> Float {
      var counts = [Int](repeating: 0, count: 1 << 15)
      for part in parts {
        for entry in part.entries { counts[Int(entry.weight.magnitude.bitPattern >> 16)] += 1 }
      }
      var kept = 0
      let last = counts.indices.reversed().first { bucket in
        kept += counts[bucket]
        return kept > max(0, limit)
      }
      return last.map { Float(bitPattern: UInt32($0 + 1) << 16) } ?? 0
    }
  }
}
