import Glossa
import GlossaTestSupport
import Testing

struct ModelFileTests {
  private let file = ModelFile(
    root: ModelComponent(
      kind: "vocabulary", json: ["size": JSONValue(3)],
      sections: ["numbers": StoredArray<Float>([1, 2, 3]).bytes],
      children: ["words": StringTable(["a", "b"]).component]),
    labels: ["no", "yes"], language: "en",
    training: TrainingRecord(algorithm: "svm", exampleCount: 9, labelCounts: [4, 5], dataFingerprint: "0"))

  private func problem(loading bytes: some Sequence<UInt8>) -> String? {
    #expect(throws: GlossaError.self) { try ModelFile(data: Data(bytes)) }?.problem
  }

  @Test func comesBackWhole() throws {
    let folder = try TemporaryFolder()
    var edited = file
    edited.metadata = ModelMetadata(author: "Team", version: "2.1", additional: ["someKey": "\"quoted\""])
    try edited.write(to: folder["m.glossa"])
    let loaded = try ModelFile(contentsOf: folder["m.glossa"])
    #expect(
      loaded.data == edited.data && loaded.metadata == edited.metadata && loaded.training == file.training)
    #expect(Array(try loaded.root.section("numbers") as StoredArray<Float>) == [1, 2, 3])
    #expect(try folder.names() == ["m.glossa"])
  }

  @Test func theFingerprintCoversPredictionsAndNotMetadata() {
    var (renamed, relabelled, reweighted) = (file, file, file)
    renamed.metadata.author = "Another team"
    relabelled.labels.reverse()
    reweighted.root.sections["numbers"] = StoredArray<Float>([1, 2, 4]).bytes
    #expect(
      [renamed, relabelled, reweighted].map { $0.fingerprint == file.fingerprint } == [true, false, false])
  }

  @Test func everyAlteredByteAndEveryCutIsNoticed() {
    let bytes = Array(file.data)
    for index in bytes.indices {
      var altered = bytes
      altered[index] ^= 0x10
      #expect(problem(loading: altered) != nil && problem(loading: bytes[..<index]) != nil)
    }
  }

  @Test func eachFaultHasItsOwnMessage() {
    var (newer, altered) = (Array(file.data), Array(file.data))
    newer[8] = 2
    altered[100] ^= 1
    #expect(problem(loading: newer)?.contains("format version 2") == true)
    #expect(problem(loading: altered)?.contains("checksum") == true)
    #expect(problem(loading: file.data.dropLast())?.contains("cut short") == true)
    #expect(problem(loading: "text,label".utf8) == "this is not a Glossa model file")
  }

  @Test func aFileFromALaterReleaseIsRefusedByNameBeforeItIsLoaded() throws {
    var later = file
    later.root.children["words"]?.children["index"] = ModelComponent(kind: "suffix_array")
    later.root.children["extra"] = ModelComponent(kind: "mixture")
    let error = #expect(throws: GlossaError.self) { try ModelFile(data: later.data) }
    #expect(error?.problem.contains("\("mixture".quoted()) and \("suffix_array".quoted())") == true)
    #expect(error?.remedy == "Upgrade Glossa.")
  }

  @Test func anUnknownPartAsksForAnUpgrade() throws {
    var file = file
    file.root = TextClassifier.component(
      scorer: file.root, calibration: .softmax(sharpness: 1, growth: 0), threshold: nil)
    let error = #expect(throws: GlossaError.self) { try TextClassifier(file: file) }
    #expect(error?.remedy == "Upgrade Glossa.")
  }
}
