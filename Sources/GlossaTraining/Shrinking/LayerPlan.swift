/// Which of an encoder's layers a model holds.
struct LayerPlan {
  /// How many layers a text passes through.
  let depth: Int
  /// How many of those, from the top, are fine-tuned.
  var tunedCount = 0
  /// Whether the tuned layers take the place of the pretrained ones, rather than stand beside them.
  var replacesPretrained = false

  /// The plans from the largest to the smallest. Only fine-tuning can make up for a layer that is given up.
  static func candidates(layerCount: Int, tuning: FineTuningOptions?) -> [LayerPlan] {
    guard let tuning else { return [LayerPlan(depth: layerCount)] }
    let leastDepth = min(layerCount, max(2, tuning.tunedLayers ?? 0))
    let smaller = (leastDepth...layerCount).reversed().map {
      LayerPlan(depth: $0, tunedCount: tuning.tunedLayerCount(of: $0), replacesPretrained: true)
    }
    return [LayerPlan(depth: layerCount, tunedCount: tuning.tunedLayerCount(of: layerCount))] + smaller
  }
}
