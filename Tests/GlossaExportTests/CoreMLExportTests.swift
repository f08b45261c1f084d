import Glossa
import GlossaCorpora
import GlossaTestSupport
import GlossaTraining
import Testing

@testable import GlossaExport

/// Tests/Checks/check_coreml.py reads whole exports with Apple's own definitions.
@Suite struct CoreMLExportTests {
  private func classifier(_ algorithm: ClassifierAlgorithm) throws -> TextClassifier {
    var trainer = ClassifierTrainer(algorithm: algorithm)
    if algorithm == .multilayerPerceptron {
      (trainer.network.hiddenLayers, trainer.network.epochs) = ([6, 5], 5)
    }
    if algorithm == .transfer { trainer.encoder = try TinyEncoder.encoder() }
    let examples = ["good film": "a", "bad play": "b", "my cafe": "c"].sorted { $0.key < $1.key }
    return try trainer.train(on: Corpus(examples.map { LabeledText(text: $0, label: $1) }))
  }

  @Test func fieldsHaveTheirWireFormat() {
    let message = ProtobufMessage { message in
      message.add(1, 150)
      message.add(2, "é")
      message.add(200) { $0.add(5, float: 1) }
      message.add(4, packing: [3, 270])
    }
    #expect(
      message.bytes == [
        8, 0x96, 1, 0x12, 2, 0xC3, 0xA9, 0xC2, 0x0C, 5, 0x2D, 0, 0, 0x80, 0x3F, 0x22, 3, 3, 0x8E, 2,
      ])
  }

  @Test(arguments: [ClassifierAlgorithm.auto, .maximumEntropy, .naiveBayes, .multilayerPerceptron])
  func theLayersGiveTheClassifiersProbabilities(algorithm: ClassifierAlgorithm) throws {
    let (classifier, text) = (try classifier(algorithm), "a good, good play")
    let network = try ExportedNetwork(classifier)
    let features = classifier.features(of: text)
    var values = network.featureNames.map { Float(features[$0] ?? 0) }
    for (index, layer) in network.layers.enumerated() {
      let inputs = index == 0 ? values : values.map { max(0, $0) }
      values = layer.bias.enumerated().map { output, bias in
        zip(layer.weights[(output * inputs.count)...], inputs).reduce(bias) { $0 + $1.0 * $1.1 }
      }
    }
    values.withVectorView { classifier.calibration.apply(to: $0) }
    #expect(zip(values, classifier.prediction(for: text).distribution).allSatisfy { abs($0 - $1) < 1e-4 })
    #expect(Set(network.featureNames).count == network.featureNames.count)
  }

  @Test func metadataCarriesOver() throws {
    var file = try classifier(.auto).file
    file.metadata = ModelMetadata(author: "Team", description: "Moods", version: "2.1", license: "MIT")
    let export = try CoreMLExport(file: file)
    let expected = ProtobufMessage { message in
      for (field, text) in zip(1..., ["Moods", "2.1", "Team", "MIT"]) { message.add(field, text) }
    }
    #expect(export.data.firstRange(of: expected.bytes) != nil)
    #expect(!export.takesWordCounts)
  }

  @Test func whatCannotBeExportedGetsAReasonAndAnAlternative() throws {
    var file = try classifier(.transfer).file
    let transfer = #expect(throws: GlossaError.self) { try CoreMLExport(file: file) }
    #expect(
      transfer?.problem.contains("encoder") == true && transfer?.settings == ["algorithm"])
    file.root.kind = "tagger"
    let tagger = #expect(throws: GlossaError.self) { try CoreMLExport(file: file) }
    #expect(tagger?.problem.contains("closed") == true && tagger?.remedy?.contains("library") == true)
  }
}
