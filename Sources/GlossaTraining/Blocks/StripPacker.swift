import Glossa

/// Packs strips into a model's weights as they come, and holds no more than the model can keep.
struct StripPacker {
  /// The memory that packing takes for each byte of the packed weights.
  static let overhead = 8

  private let collector: LinearWeights.Collector
  private let featureCount: Int
  /// The most weights to keep of each column, unless the matrix is dense.
  private let entriesPerColumn: Int?
  private var parts: [(first: Int, part: LinearWeights.Collector.Part)] = []

  /// - Parameter budget: The most bytes for the packed weights.
  init(featureCount: Int, columnCount: Int, budget: Int, isSparse: Bool) {
    collector = LinearWeights.Collector(
      featureCount: featureCount, columnCount: columnCount, budget: budget, isSparse: isSparse)
    self.featureCount = featureCount
    let isDense =
      columnCount <= 16
      || featureCount * LinearWeights.Collector.denseRowSize(columnCount: columnCount) <= budget
    // A fifth more than a column's share, since some have more large weights than others.
    entriesPerColumn = isDense ? nil : max(0, budget - 8 * featureCount) / 5 * 2 / columnCount + 1
  }

  /// Takes a strip, whose smallest weights it may set to zero.
  mutating func take(_ strip: WeightStrip) {
    if let entriesPerColumn { keep(entriesPerColumn * strip.columns.count, of: strip) }
    var part = collector.take(strip)
    // An array that grew by doubling has room to spare.
    part.entries = part.entries.map { $0 }
    parts.append((strip.columns.lowerBound, part))
  }

  var weights: LinearWeights { collector.weights(from: parts.sorted { $0.first < $1.first }.map(\.part)) }

  private func keep(_ limit: Int, of strip: WeightStrip) {
    func forEachWeight(_ body: (inout Float) -> Void) {
      let weights = strip.weights.start
      for feature in 0..<featureCount {
        for lane in 0..<strip.columns.count { body(&weights[feature &* strip.stride &+ lane]) }
      }
    }
    let counts = MutableBuffer<Int>(zeros: 1 << 15)
    forEachWeight { counts[Int($0.magnitude.bitPattern >> 16)] &+= 1 }
    var kept = 0
    let last = (1..<counts.count).reversed().first { bucket in
      kept += counts[bucket]
      return kept > limit
    }
    guard let last else { return }
    forEachWeight { if $0.magnitude.bitPattern >> 16 <= last { $0 = 0 } }
  }
}
