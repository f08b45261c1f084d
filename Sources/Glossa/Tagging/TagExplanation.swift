/// Why a tagger gave a token its tag: what each feature added to the tag's lead over its rival.
///
/// The lead is measured with the neighbouring tokens' tags as they are, as far as the rival allows them.
/// The weights of ``features`` add up to ``score``.
public struct TagExplanation: Sendable {
  /// The token's position among the tokens of the prediction.
  public let token: Int
  /// The tag that is explained.
  public let tag: String
  /// The most probable tag that would give the token another label; nil if the model has no other, or
  /// if the token is a mark that the tagger passes over.
  public let rival: String?
  /// The tag's score less that of the rival, in natural logarithms of odds.
  public let score: Double
  /// The token's known features, from the one most for the tag to the one most against it.
  ///
  /// `transitions` stands for the neighbouring tags, and `embedding` for a transfer tagger's word vector.
  public let features: [WeightedFeature]
}

extension WordTagger {
  /// Explains the tag that this tagger gives each token of `prediction`.
  public func explanations(for prediction: TaggedText) -> [TagExplanation] {
    var explanations: [TagExplanation] = []
    decode([prediction.segments]) { _, reading, path, workspace in
      if !path.isEmpty { workspace.lattice.findMarginals(factors) }
      let given = tags(along: path, of: reading)
      let start = explanations.count
      explanations += reading.mapWhole { position, shown in
        let rival = shown.flatMap { self.rival(at: $0, of: path, in: workspace.lattice) }
        var features: [WeightedFeature] = []
        if let shown, let rival { features = lead(at: shown, of: path, over: rival, in: workspace) }
        return TagExplanation(
          token: start + position, tag: given[position], rival: rival.map { usualTags[$0] },
          score: features.reduce(0) { $0 + $1.weight }, features: features.sorted { $0.weight > $1.weight })
      }
    }
    return explanations
  }

  /// The most probable state that would give a token another label.
  private func rival(at token: Int, of path: UnsafeBufferPointer<UInt32>, in lattice: Lattice) -> Int? {
    let label = states.states[Int(path[token])].label
    let marginals = lattice.marginals(at: token)
    let scores = lattice.scores(at: token)
    return states.states.indices.filter { states.states[$0].label != label && scores[$0] > Self.barredScore }
      .max { marginals[$0] < marginals[$1] }
  }

  private func lead(
    at token: Int, of path: UnsafeBufferPointer<UInt32>, over rival: Int, in workspace: ScoringWorkspace
  ) -> [WeightedFeature] {
    let state = Int(path[token])
    let transitions = factors.transitions
    var features = workspace.features(of: token).map {
      feature in
      let weights = scorer.weights.row(feature)
      return WeightedFeature(
        name: scorer.name(ofFeature: feature), weight: Double(weights[state] - weights[rival]))
    }
    if context != nil {
      let scores = workspace.lattice.scores(at: token)
      let rest = Double(scores[state] - scores[rival]) - features.reduce(0) { $0 + $1.weight }
      features.append(WeightedFeature(name: "embedding", weight: rest))
    }
    let before = token > 0 ? Int(path[token - 1]) : transitions.edge
    let after = token + 1 < path.count ? Int(path[token + 1]) : transitions.edge
    let steps = [
      transitions[before, state] - transitions[before, rival],
      transitions[state, after] - transitions[rival, after],
    ]
    features.append(
      WeightedFeature(name: "transitions", weight: Double(steps.filter(\.isFinite).reduce(0, +))))
    return features.filter { $0.weight != 0 }
  }

  /// The features that speak most for each tag, or for each label of spans, strongest first.
  ///
  /// A feature's strength for a label is its best weight for that label, less its mean weight for the others.
  public func strongestFeatures(count: Int) -> [String: [WeightedFeature]] {
    let groups = Array(Dictionary(grouping: states.states.indices) { states.states[$0].label })
    var strengths = [[(feature: Int, strength: Float)]](repeating: [], count: groups.count)
    for feature in 0..<scorer.featureCount {
      let weights = scorer.weights.row(feature)
      let total = weights.reduce(0, +)
      for (index, (_, members)) in groups.enumerated() {
        guard let best = members.lazy.map({ weights[$0] }).max(), best > 0 else { continue }
        let others = members.reduce(total) { $0 - weights[$1] } / Float(max(1, states.count - members.count))
        strengths[index].append((feature, best - others))
      }
    }
    let lists = strengths.map { list in
      list.sorted { $0.strength > $1.strength }.prefix(max(0, count)).map {
        WeightedFeature(name: scorer.name(ofFeature: $0.feature), weight: Double($0.strength))
      }
    }
    return Dictionary(uniqueKeysWithValues: zip(groups.map(\.key), lists))
  }
}
