import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaPretrained

@Suite struct ImportTests {
  let client: HubClient
  let width = TinyEncoder.width

  init() throws { client = try HubClient() }

  private func imported(_ checkpoint: TinyEncoder) throws -> ModelFile {
    try MockHub.serving(checkpoint.files) { hub in
      let settings = HubSettings(environment: hub.environment(cachingIn: client.home))
      return try ModelFile(
        data: ModelFile(importing: "acme/tiny", hub: settings, monitor: ProgressMonitor()).data)
    }
  }

  /// x Wᵀ + b, for the layer with this name.
  private func applying(_ name: String, of checkpoint: TinyEncoder, to x: [Float]) -> [Float] {
    let weights = checkpoint.tensors[name + ".weight"]?.values ?? []
    let bias = checkpoint.tensors[name + ".bias"]?.values ?? []
    return bias.indices.map { row in x.indices.reduce(bias[row]) { $0 + weights[row * width + $1] * x[$1] } }
  }

  private func softmax(_ scores: [Float]) -> [Double] {
    let powers = scores.map { exp(Double($0)) }
    let sum = powers.reduce(0, +)
    return powers.map { $0 / sum }
  }

  @Test(arguments: [false, true])
  func aClassifierScoresItsFirstPiece(isMultiLabel: Bool) throws {
    let problem = isMultiLabel ? "multi_label_classification" : nil
    let checkpoint = try TinyEncoder(
      fineTunedAs: "BertForSequenceClassification", labels: ["up", "down", "flat"], problem: problem)
    let classifier = try TextClassifier(file: imported(checkpoint))
    #expect(classifier.labels == ["up", "down", "flat"] && classifier.isMultiLabel == isMultiLabel)
    #expect(classifier.metadata.license == "mit" && classifier.file.language == "en")
    #expect(classifier.metadata.additional["source"] == "acme/tiny@" + MockHub.commit)

    var firstPiece = TinyEncoder()
    firstPiece.texts["modules.json"] = #"[{"type": "Pooling", "path": "p"}]"#
    firstPiece.texts["p/config.json"] = #"{"pooling_mode": "cls"}"#
    let text = "My film is awful."
    let hidden = applying("bert.pooler.dense", of: checkpoint, to: try firstPiece.load().vector(for: text))
    let scores = applying("classifier", of: checkpoint, to: hidden.map(tanhf))
    let expected = isMultiLabel ? scores.map { softmax([$0, 0])[0] } : softmax(scores)
    let found = classifier.prediction(for: text).probabilities
    for (label, probability) in zip(classifier.labels, expected) {
      #expect(abs((found[label] ?? -1) - probability) < 1e-3)
    }

    let explanation = classifier.explanation(for: text)
    #expect(explanation.words.map(\.text) == ["My", "film", "is", "awful", "."])
    #expect(
      abs(explanation.words.reduce(explanation.bias) { $0 + $1.contribution } - explanation.score) < 1e-4)
    #expect(classifier.explanation(for: "").words.isEmpty)
  }

  /// Random weights give many sequences that no scheme would write, such as `O I-X`.
  @Test(arguments: [
    ["O", "B-X", "I-X", "B-Y", "I-Y"], ["I-X", "I-Y", "B-X", "O"], ["O", "B-X", "I-X", "E-X", "S-X"],
    ["O", "X", "Y"], ["NOUN", "VERB", "X"],
  ])
  func aTaggerGivesEachWordTheLikeliestTagOfItsFirstPiece(tags: [String]) throws {
    let checkpoint = try TinyEncoder(fineTunedAs: "BertForTokenClassification", labels: tags)
    let tagger = try WordTagger(file: imported(checkpoint))
    let words = [
      "the", "bad", "film", "is", "playing", "a", "7", "good", "q", "my", "!", "z", "k", "unplayed",
    ]
    let embedder = try #require(TinyEncoder.encoder().embedder as? ContextualEmbedder)
    let spelling = embedder.tokenizer.spelling(of: words)
    var states: [[Float]] = []
    var workspace = Transformer.Workspace()
    let sequence = embedder.tokenizer.addingSpecialTokens(to: spelling.pieces[...])
    embedder.network.run([sequence], depth: TinyEncoder.layerCount, in: &workspace) { _, rows in
      states = words.indices.map { Array(rows[1 + (spelling.owners.firstIndex(of: $0) ?? 0)]) }
    }

    let prediction = tagger.predictions(forTokens: [words])[0]
    #expect(tagger.tags(for: [words]) == [prediction.tokens.map(\.tag)])
    for (token, state) in zip(prediction.tokens, states) {
      let expected = softmax(applying("classifier", of: checkpoint, to: state))
      #expect(token.tag == tags[expected.firstIndex(of: expected.max() ?? 0) ?? 0])
      #expect(abs(token.probability - (expected.max() ?? 0)) < 1e-3)
    }
    #expect(Set(prediction.tokens.map(\.tag)).count > 1)
    #expect(
      prediction.spans.map(\.tokens) == tagger.scheme.spans(in: prediction.tokens.map(\.tag)).map(\.tokens))
  }

  @Test(arguments: [
    ("BertForMaskedLM", ["a", "b"], "its class is \"BertForMaskedLM\""),
    ("BertForSequenceClassification", ["score"], "it gives a number"),
    ("BertForSequenceClassification", ["a", "a"], "its own name"),
    ("BertForTokenClassification", (0..<600).map { "I-\($0)" }, "600 tags"),
  ])
  func whatIsNoClassifierIsRefusedBeforeItsWeightsCome(name: String, labels: [String], problem: String) throws
  {
    let checkpoint = try TinyEncoder(fineTunedAs: name, labels: labels)
    #expect(#expect(throws: GlossaError.self) { try imported(checkpoint) }?.problem.contains(problem) == true)
    #expect(try !client.blobs().contains(MockHub.etag(of: checkpoint.files["model.safetensors"] ?? [])))
  }
}
