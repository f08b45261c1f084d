import Glossa

/// An encoder in the form that a model will hold it in.
struct FittedEncoder {
  let plan: LayerPlan
  /// What the frozen model reads texts with.
  let frozen: TextEncoder
  /// What is fine-tuned, if anything is.
  let tunable: TunableEncoder?
  /// What it will take of the model's file, with any tuned layers.
  let byteCount: Int
  /// What the tuned layers will add to the frozen model's file.
  let tunedByteCount: Int
  /// What was given up, if anything was.
  var notes: [Message] = []
  /// Says so if that was much.
  var warnings: [Message] = []

  init(_ encoder: TextEncoder, plan: LayerPlan) {
    var tunable = plan.tunedCount > 0 ? TunableEncoder(encoder.keepingLayers(plan.depth)) : nil
    tunable?.replacedCount = plan.replacesPretrained ? plan.tunedCount : 0
    self.plan = plan
    self.tunable = tunable
    frozen = tunable?.frozen ?? encoder
    // A tuned layer is as large as the one that it starts from.
    let tuned = tunable?.network.layers.suffix(plan.tunedCount) ?? []
    tunedByteCount = tuned.reduce(0) { $0 + $1.component.fileByteCount }
    byteCount = frozen.component.fileByteCount + tunedByteCount
  }

  /// What to say if no layers were tuned after all.
  var untunedWarnings: [Message] {
    let warning: Message = """
      The encoder kept only \(frozen.layerCount.counted("layer")), and no tuned ones make up for the rest. \
      Raise \(setting: "maximumSize"), or try \(setting: "algorithm", "transfer").
      """
    return plan.replacesPretrained ? [warning] : []
  }
}

extension ModelComponent {
  /// What it takes of a model file, with its part of the header.
  var fileByteCount: Int {
    let record = TrainingRecord(algorithm: "", exampleCount: 0, labelCounts: [], dataFingerprint: "")
    return ModelFile(root: self, labels: [], training: record).byteCount
  }
}
