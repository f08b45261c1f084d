import GlossaTestSupport
import Testing

@testable import Glossa

@Suite struct TextEncoderTests {
  let encoder: TextEncoder
  let reference = ReferenceBert()

  init() throws { encoder = try TinyEncoder.encoder() }

  private func lastStates(_ pieces: [String]) -> ReferenceBert.Rows {
    reference.states(of: pieces).last ?? []
  }

  @Test func aTextsVectorIsTheMeanOfItsStates() {
    let expected = ReferenceBert.mean(lastStates(["the", "film", "is", "play", "##ing", "!"]))
    #expect(largestGap(encoder.vector(for: "The film is PLAYING!"), expected) < 1e-3)
    #expect(largestGap(encoder.vector(for: ""), ReferenceBert.mean(lastStates([]))) < 1e-3)
  }

  @Test(arguments: ["cls_token", "max_tokens"])
  func poolingFollowsTheModelsConfiguration(mode: String) throws {
    var checkpoint = TinyEncoder()
    checkpoint.texts["modules.json"] = #"[{"type": "x.Pooling", "path": "pool"}, {"type": "x.Normalize"}]"#
    checkpoint.texts["pool/config.json"] =
      #"{"pooling_mode_mean_tokens": false, "pooling_mode_\#(mode)": true}"#
    let states = lastStates(["good", "film"])
    let pooled = mode == "cls_token" ? states[0] : states.reduce(states[0]) { zip($0, $1).map(max) }
    let length = ReferenceBert.dot(pooled, pooled).squareRoot()
    #expect(largestGap(try checkpoint.load().vector(for: "good film"), pooled.map { $0 / length }) < 1e-3)
  }

  @Test func aLongTextIsReadWholeInWindows() {
    let halves = ["good", "bad"].map { [String](repeating: $0, count: 15) }
    let expected = ReferenceBert.mean(halves.map { ReferenceBert.mean(lastStates($0)) })
    #expect(largestGap(encoder.vector(for: halves.joined().joined(separator: " ")), expected) < 1e-3)
  }

  @Test func windowsCoverEveryPieceOnce() {
    for (length, margin) in (0..<70).flatMap({ [($0, 0), ($0, 2)] }) {
      let windows = PieceWindow.covering(sequence: 0, length: length, capacity: 9, margin: margin)
      #expect(windows.flatMap(\.core) == Array(0..<length))
      #expect(windows.allSatisfy { $0.context.count <= 9 && $0.core.clamped(to: $0.context) == $0.core })
    }
  }

  @Test func vectorsDependNeitherOnThreadsNorOnNeighbours() throws {
    let texts = (0..<40).map { String(repeating: "word\($0) ", count: $0 % 9) }
    let vectors = try withThreadLimit(1) { try encoder.vectors(for: texts) }
    #expect(try withThreadLimit(3) { try encoder.vectors(for: texts) } == vectors)
    for (text, vector) in zip(texts, vectors) {
      #expect(largestGap(encoder.vector(for: text), vector.map(Double.init)) < 1e-5)
    }
  }

  @Test func aWordsVectorIsTheMeanOfItsPieces() {
    let states = reference.states(of: ["my", "play", "##ed", "[UNK]"])
    let expected = [1..<2, 2..<4, 4..<5].flatMap { word in
      [1, 2].flatMap { ReferenceBert.mean(states[$0][word]) }
    }
    let vectors = encoder.wordVectors(for: [[], ["My", "played", "\u{200B}"]], layers: [1, .max]) { _, _ in }
    #expect(largestGap(vectors, expected) < 1e-3)
  }

  @Test func wordsBeyondOneWindowKeepTheirPlaces() {
    let words = (0..<30).map { ["good", "bad", "film", "my"][$0 * $0 % 7 % 4] }
    let vectors = Array(encoder.wordVectors(for: [words]) { _, _ in }).rows(of: encoder.dimension)
    // The second window answers for the words from 15 on, and reads two before them.
    let expected = lastStates(Array(words[13...])).dropFirst(3).dropLast()
    #expect(largestGap(vectors[15...].flatMap { $0 }, expected.flatMap { $0 }) < 1e-3)
  }

  @Test func droppingLayersKeepsTheLowerOnes() throws {
    let shallow = try TextEncoder(component: encoder.keepingLayers(1).component)
    #expect(shallow.component.byteCount < encoder.component.byteCount)
    #expect(
      Array(shallow.wordVectors(for: [["good"]]) { _, _ in })
        == Array(encoder.wordVectors(for: [["good"]], layers: [1]) { _, _ in }))
  }

  @Test func aBranchGivesItsVectorsBesideThePretrainedOnes() throws {
    func changed(_ change: (inout Transformer) -> Void) throws -> TextEncoder {
      var embedder = try #require(encoder.embedder as? ContextualEmbedder)
      change(&embedder.network)
      return try TextEncoder(component: TextEncoder(embedder, name: "changed").component)
    }
    let branched = try changed { $0.branch = [$0.layers[0]] }
    let replaced = try changed { $0.layers[1] = $0.layers[0] }
    let text = String(repeating: "my good film ", count: 9)
    let halves = [encoder, replaced].flatMap { $0.textVectors(for: [text], unitLength: true) { _, _ in } }
    #expect(largestGap(branched.vector(for: text), halves.map(Double.init)) < 1e-5)
    #expect(branched.pretrained.vector(for: text) == encoder.vector(for: text))

    for (key, value) in [("branch", 0), ("branch", 2), ("branch", -1), ("layers", 0)] {
      var component = branched.component
      component.children["embedder"]?.children["network"]?.settings[key] = JSONValue(value)
      #expect(throws: GlossaError.self) { try TextEncoder(component: component) }
    }
  }

  @Test func aStoredEncoderIsTheSame() throws {
    let copy = try TextEncoder(component: encoder.component)
    #expect(copy.vector(for: "good film") == encoder.vector(for: "good film"))
    #expect(copy.name == "tiny" && copy.license == "mit")
  }

  @Test(arguments: [("heads", 0), ("heads", 5), ("layers", -1), ("layers", 3), ("layers", Int.max)])
  func impossibleSettingsAreRefused(key: String, value: Int) {
    var component = encoder.component
    component.children["embedder"]?.children["network"]?.settings[key] = JSONValue(value)
    #expect(throws: GlossaError.self) { try TextEncoder(component: component) }
  }

  @Test func partsThatDoNotFitAreRefused() throws {
    let network = try #require(encoder.component.children["embedder"]?.children["network"])
    var (swapped, shrunk) = (network, network)
    swapped.children["layer_1"]?.children["contraction"] = network.children["layer_1"]?.children["expansion"]
    shrunk.children["pieces"] = network.children["positions"]
    for damaged in [swapped, shrunk] {
      var component = encoder.component
      component.children["embedder"]?.children["network"] = damaged
      #expect(throws: GlossaError.self) { try TextEncoder(component: component) }
    }
  }

  @Test func cancellingStopsTheWork() {
    let monitor = ProgressMonitor()
    monitor.cancel()
    #expect(throws: CancellationError.self) { try encoder.vectors(for: ["good"], monitor: monitor) }
  }

  @Test func foreignTextDrawsAWarning() {
    let german = "Dieser Film ist ausgezeichnet."
    #expect(encoder.coverageWarning(for: ["The film is good.", "My film is awful, 1234567!"]) == nil)
    #expect(encoder.coverageWarning(for: ["Этот фильм очень хороший."])?.contains("only 0.0%") == true)
    #expect(encoder.coverageWarning(for: [german]) == nil)
    #expect(encoder.coverageWarning(for: Array(repeating: german, count: 10)) != nil)
  }
}
