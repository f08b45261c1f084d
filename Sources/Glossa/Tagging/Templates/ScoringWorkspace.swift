/// One thread's memory for scoring sentences with a `TokenScorer`.
///
/// All that a word adds to its own scores and to each neighbour's is summed once and kept, from call to call.
/// A sum is the same whether it was kept or not, so no score depends on what was scored before.
final class ScoringWorkspace {
  let lattice: Lattice
  private let extractor: TemplateExtractor
  private let weights: FeatureWeights

  /// The sums of each of the plan's word groups, for the word whose record has the same slot.
  private let sums: MutableBuffer<Float>
  /// For each slot, the number of the record that it holds plus one, or zero.
  private let slots: MutableBuffer<Int>
  /// Each offset at which a word group applies, and where that group's sum stands in a slot.
  private let uses: StoredArray<(offset: Int, start: Int)>
  private let reach: Int
  private let rows: MutableBuffer<UInt32>

  private static let keptBytes = 8 << 20

  init(extractor: TemplateExtractor, weights: FeatureWeights) {
    let groups = extractor.plan.wordGroups
    let stride = weights.stride
    self.extractor = extractor
    self.weights = weights
    lattice = Lattice(stride: stride)
    slots = MutableBuffer(zeros: max(1, Self.keptBytes / (4 * max(1, groups.count) * stride)))
    sums = MutableBuffer(uninitializedCount: slots.count * groups.count * stride)
    uses = StoredArray(groups.indices.flatMap { group in groups[group].offsets.map { ($0, group * stride) } })
    reach = uses.map { abs($0.offset) }.max() ?? 0
    rows = MutableBuffer(zeros: 2 * extractor.featuresPerToken)
  }

  /// Whether this is small enough to keep, so that memory does not grow with the text that a model has seen.
  var isWorthKeeping: Bool { extractor.records.count < 1 << 21 && lattice.capacity < 4096 }

  /// Finds the features of a sentence.
  func read(_ tokens: [String]) { extractor.read(tokens) }

  /// The known features of a token of the sentence that was read last.
  func features(of token: Int) -> [Int] {
    var features = [UInt32](repeating: 0, count: extractor.featuresPerToken)
    extractor.writeFeatures(of: token..<token + 1, to: &features)
    return features.filter { $0 != TemplateExtractor.absent }.map(Int.init)
  }

  /// Fills the lattice with the scores of one or more tokens of the sentence that was read last.
  func score(_ tokens: Range<Int>) {
    lattice.reset(length: tokens.count)
    let scores = lattice.scores(at: 0).start
    let stride = lattice.stride
    let uses = uses.buffer
    for source in tokens.lowerBound - reach..<tokens.upperBound + reach {
      let sums = sums(ofRecordAt: extractor.recordStart(of: source))
      for (offset, start) in uses where tokens.contains(source &- offset) {
        let row = scores + (source &- offset &- tokens.lowerBound) &* stride
        for column in 0..<stride { row[column] += sums[start &+ column] }
      }
    }
    let count = extractor.plan.jointTemplates.count
    extractor.jointFeatures.withUnsafeBufferPointer { features in
      for (index, token) in tokens.enumerated() {
        let own = UnsafeBufferPointer(rebasing: features[token * count..<(token + 1) * count])
        weights.add(own, to: scores + index * stride, scratch: rows.start)
      }
    }
  }

  private func sums(ofRecordAt start: Int) -> UnsafePointer<Float> {
    let record = start / extractor.plan.recordSize
    let size = extractor.plan.wordGroups.count * lattice.stride
    let slot = record % slots.count
    let sums = sums.start + slot * size
    guard slots[slot] != record + 1 else { return UnsafePointer(sums) }
    slots[slot] = record + 1
    sums.initialize(repeating: 0, count: size)
    extractor.records.withUnsafeBufferPointer { records in
      for (index, group) in extractor.plan.wordGroups.enumerated() {
        let features = records[start + group.columns.lowerBound..<start + group.columns.upperBound]
        weights.add(
          UnsafeBufferPointer(rebasing: features), to: sums + index * lattice.stride, scratch: rows.start)
      }
    }
    return UnsafePointer(sums)
  }
}

/// A row of weights for each feature. The first features' rows are dense, which vector instructions add, and
/// those of the long tail are sparse.
final class FeatureWeights: Sendable {
  let frequent: WeightMatrix
  let rare: WeightMatrix

  init(frequent: WeightMatrix, rare: WeightMatrix) {
    self.frequent = frequent
    self.rare = rare
  }

  var stride: Int { rare.columnCount }

  func row(_ feature: Int) -> [Float] {
    feature < frequent.rowCount ? frequent.row(feature) : rare.row(feature - frequent.rowCount)
  }

  /// Adds the rows of those features that have one. `scratch` has room for twice as many numbers.
  func add(
    _ features: UnsafeBufferPointer<UInt32>, to sums: UnsafeMutablePointer<Float>,
    scratch: UnsafeMutablePointer<UInt32>
  ) {
    let frequentRows = scratch
    let rareRows = scratch + features.count
    let boundary = UInt32(frequent.rowCount)
    let rareLimit = UInt32(rare.rowCount)
    var frequentCount = 0
    var rareCount = 0
    // Every feature is written to both lists and counted in at most one, so no branch is mispredicted.
    for feature in features {
      frequentRows[frequentCount] = feature
      rareRows[rareCount] = feature &- boundary
      frequentCount &+= feature < boundary ? 1 : 0
      rareCount &+= feature &- boundary < rareLimit ? 1 : 0
    }
    if frequentCount > 0 {
      frequent.addRows(UnsafeBufferPointer(start: frequentRows, count: frequentCount), to: sums)
    }
    if rareCount > 0 { rare.addRows(UnsafeBufferPointer(start: rareRows, count: rareCount), to: sums) }
  }
}
