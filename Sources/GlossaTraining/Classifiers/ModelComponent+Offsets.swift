import Glossa

extension ModelComponent {
  /// This scorer, with an offset added to each label's score.
  func addingToScores(_ offsets: [Float]) throws -> ModelComponent {
    var scorer = self
    // A transfer model's bias is that of its sparse part, and a network's that of its last layer.
    let layers = children.keys.filter { $0.hasPrefix("layer") }
    if let part = children["sparse"] != nil ? "sparse" : layers.max(by: { ($0.count, $0) < ($1.count, $1) }) {
      scorer.children[part] = try child(named: part).addingToScores(offsets)
      return scorer
    }
    let bias: StoredArray<Float> = try section("bias")
    // One column holds the second label's score, and the first's is its negative.
    let amounts = bias.count < offsets.count ? [(offsets[1] - offsets[0]) / 2] : offsets
    scorer.sections["bias"] = StoredArray(zip(bias, amounts).map(+)).bytes
    return scorer
  }
}
