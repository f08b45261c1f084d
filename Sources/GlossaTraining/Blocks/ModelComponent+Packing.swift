import Glossa

// Blocks go to disk and between processes as components, in the container of model files, which aligns their
// arrays and checks their sum. They ride as the reference, the one part whose kinds a reader need not know.
extension ModelComponent {
  func packed() -> StoredArray<UInt8> {
    let record = TrainingRecord(algorithm: "", exampleCount: 0, labelCounts: [], dataFingerprint: "")
    var file = ModelFile(root: ModelComponent(kind: TextClassifier.kind), labels: [], training: record)
    file.reference = self
    return file.encoded()
  }

  init(packed bytes: StoredArray<UInt8>) throws {
    guard let component = try ModelFile(bytes: bytes).reference else {
      throw GlossaError("this is not a block of training data", kind: .data)
    }
    self = component
  }
}
