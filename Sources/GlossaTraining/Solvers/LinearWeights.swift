import Glossa

/// A linear model's weights, packed as its file stores them.
struct LinearWeights {
  let matrix: WeightMatrix
  let bias: [Float]
  let shared: [Float]?

  func component(features: FeatureExtractor) -> ModelComponent {
    LinearScorer.component(features: features, weights: matrix, bias: bias, shared: shared)
  }

  /// Gathers strips from any thread, and packs them.
  ///
  /// A matrix of up to 12 million weights is dense. A larger one keeps only the weights that matter, so that
  /// it never exists whole.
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
    private let keepsSmallWeights: Bool

    /// `isSparse` says that most weights are exactly zero, and that all the others matter.
    init(featureCount: Int, columnCount: Int, isSparse: Bool) {
      self.featureCount = featureCount
      self.columnCount = columnCount
      keepsSmallWeights = isSparse
      let isDense = featureCount * columnCount <= 12_000_000 || columnCount <= 8
      dense = isDense ? MutableBuffer(uninitializedCount: featureCount * columnCount) : nil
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
      let floor =
        keepsSmallWeights
        ? 0
        : FLOOR
          * strip.weights.elements.prefix(4096 * strip.stride).enumerated().reduce(0) {
            $1.offset % strip.stride < count ? max($0, $1.element.magnitude) : $0
          }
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
          precision: columnCount <= 2 ? .int16 : .int8)
      }
      var starts = [UInt32](repeating: 0, count: featureCount + 1)
      for part in parts { for entry in part.entries { starts[Int(entry.feature) + 1] += 1 } }
      for feature in 0..<featureCount { starts[feature + 1] += starts[feature] }
      var next = starts
      var columns = [UInt16](repeating: 0, count: Int(starts[featureCount]))
      var weights = [Float](repeating: 0, count: columns.count)
      for part in parts {
        for entry in part.entries {
          let place = Int(next[Int(entry.feature)])
          (columns[place], weights[place]) = (entry.column, entry.weight)
          next[Int(entry.feature)] += 1
        }
      }
      return WeightMatrix(
        rowStarts: starts, columns: columns, weights: weights, columnCount: columnCount, precision: .int8)
    }
  }
}
let FLOOR = Float(ProcessInfo.processInfo.environment["FLOOR"] ?? "") ?? 0.005
