import Glossa

/// What is known of each term over all the partitions: the sum of each one's share.
struct CorpusStatistics {
  private let sums: ModelComponent
  private let plan: PartitionPlan
  let tally: BlockTally
  /// For each term, how many partitions have it.
  let spreads: MutableBuffer<Float>

  var featureCount: Int { spreads.count }

  static func share(of block: CountBlock, featureCount: Int, plan: PartitionPlan) throws -> ModelComponent {
    var tally = BlockTally(termCount: featureCount)
    tally.add(block)
    var vectors = [
      "texts": SparseFloats(tally.counts.map { Float($0.x) }),
      "occurrences": SparseFloats(tally.counts.map { Float($0.y) }),
      "spreads": SparseFloats(tally.counts.map { $0.x > 0 ? 1 : 0 }),
    ]
    if let contrast = plan.recipes.map({ plan.solver(for: $0).contrast }).first(where: { $0 > 0 }) {
      // Only which terms a row has matters here.
      let presence = TermScaling(
        weighting: .presence, normalizes: false,
        frequencies: InverseFrequencies(documentFrequencies: [], textCount: 0))
      let problem = try plan.problem(
        block.features(presence, featureCount: featureCount), targets: block.targets
      )
      .selecting(block.trialRows)
      for columns in plan.strips {
        let strip = WeightStrip(columns: columns, featureCount: featureCount, hasVariances: true)
        let entries = FeatureContrast(strength: contrast).count(problem, into: strip)
        vectors["contrast \(columns.lowerBound)"] = SparseFloats(strip.weights)
        vectors["entries \(columns.lowerBound)"] = SparseFloats(entries + [Float(problem.matrix.entryCount)])
      }
    }
    return ModelComponent(kind: "sums", children: vectors.mapValues(\.component))
  }

  init(_ sums: ModelComponent, plan: PartitionPlan) throws {
    self.sums = sums
    self.plan = plan
    let texts = try sums.child("texts", as: SparseFloats.self).dense
    let occurrences = try sums.child("occurrences", as: SparseFloats.self).dense
    tally = BlockTally(
      counts: (0..<texts.count).map { SIMD2(UInt32(min(4e9, texts[$0])), UInt32(min(4e9, occurrences[$0]))) })
    spreads = try sums.child("spreads", as: SparseFloats.self).dense
  }

  func scaling(for recipe: LinearRecipe) -> TermScaling {
    tally.scaling(for: recipe.features, textCount: plan.census.exampleCount)
  }

  /// The strip whose weights are v ⊙ u, with each feature's variances v after them.
  ///
  /// - Parameter sum: u = Σᵢ αᵢ yᵢ xᵢ: a lane each for every feature, and then for the bias. With none, it is zero.
  func strip(_ columns: Range<Int>, contrast: Float, sum: SparseFloats?) throws -> WeightStrip {
    var strip = WeightStrip(columns: columns, featureCount: featureCount, hasVariances: true)
    let lanes = strip.lanes
    let weights = strip.weights.start
    if contrast > 0 {
      try sums.child("contrast \(columns.lowerBound)", as: SparseFloats.self).add(to: strip.weights)
      let entries = try sums.child("entries \(columns.lowerBound)", as: SparseFloats.self).dense
      FeatureContrast(strength: contrast).writeVariances(
        into: strip, entryCounts: (0..<lanes).map { entries[$0] }, entryCount: entries[lanes])
    } else {
      for feature in 0..<featureCount {
        (weights + (2 * feature + 1) * lanes).update(repeating: 1, count: lanes)
      }
    }
    let firstBias = featureCount * lanes
    sum?.forEachValue { place, value in
      guard place < firstBias else { return strip.bias[place - firstBias] = value }
      // The number of lanes is a power of two.
      let weight = weights + (2 &* place &- place & (lanes &- 1))
      weight.pointee = value * weight[lanes]
    }
    return strip
  }
}
