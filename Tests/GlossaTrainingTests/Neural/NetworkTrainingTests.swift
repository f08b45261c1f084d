import Glossa
import GlossaCorpora
import Testing

@testable import GlossaTraining

@Suite struct NetworkTrainingTests {
  /// No linear model of single words can learn these: the label says whether the two words agree.
  let exclusiveOr = Corpus(
    (0..<24).map { index in
      let (first, second) = (index % 2, index / 2 % 2)
      return LabeledText(
        text: "\(["up", "down"][first]) \(["left", "right"][second]) w\(index / 4)",
        label: first == second ? "same" : "other")
    })

  private func trainer(epochs: Int? = 25) -> ClassifierTrainer {
    var trainer = ClassifierTrainer(algorithm: .multilayerPerceptron)
    (trainer.features.wordNGrams, trainer.features.characterNGrams) = (1...1, 0...0)
    (trainer.network.hiddenLayers, trainer.network.epochs) = ([16, 16], epochs)
    (trainer.network.dropout, trainer.network.learningRate) = (0, 0.03)
    return trainer
  }

  @Test(arguments: [false, true])
  func gradientsMatchFiniteDifferences(isMultiLabel: Bool) throws {
    let (ids, values) = (StoredArray<UInt32>([0, 2, 1, 2, 3]), StoredArray<Float>([9, -7, 8, 5, 6]))
    defer { withExtendedLifetime((ids, values)) {} }
    let rows = [0..<2, 2..<5].map {
      SparseMatrix.Row(
        ids: ids.part($0).buffer.baseAddress, values: values.part($0).buffer.baseAddress, count: $0.count)
    }
    let (targets, weights): ([[Int]], [Float]) =
      isMultiLabel ? ([[0, 2], [1]], [1, 1, 1]) : ([[2], [1]], [1, 2, 3])
    let problem = LinearProblem(
      matrix: SparseMatrix(rows: rows, columnCount: 4, owners: []), targets: targets, labelWeights: weights,
      isMultiLabel: isMultiLabel)
    let recipe = NetworkRecipe(hiddenLayers: [7, 5], dropout: 0, learningRate: 1)
    let fit = NetworkFit(problem, rows: [0, 1], recipe: recipe, seed: 3)
    // Biases of zero would leave units on the ReLU's corner.
    for layer in fit.network.layers { layer.bias.values.elements.fill(with: 0.1) }
    func loss() -> Double {
      var dropout = Dropout(rate: 0.2, generator: SeededGenerator(seed: 1))
      fit.network.forward(rows, dropout: &dropout)
      return (0..<2).reduce(0) { total, row in
        let scores = (0..<3).map { Double(fit.network.top.outputs[row][$0]) }
        let normalizer =
          isMultiLabel ? scores.reduce(0) { $0 + log(1 + exp($1)) } : log(scores.map(exp).reduce(0, +))
        let truth = targets[row].reduce(0) { $0 + scores[$1] }
        return total + Double(weights[targets[row][0]]) * (normalizer - truth) / 2
      }
    }
    _ = loss()
    fit.findErrors(of: [0, 1])
    var gradients: [(values: VectorView, index: Int, slope: Float)] = []
    fit.network.backward { parameters, range, gradient in
      gradients += range.map { (parameters.values.elements, $0, gradient[$0 - range.lowerBound]) }
      gradient.fill(with: 0)
    }
    #expect(gradients.count { $0.slope != 0 } > 30)
    for (values, index, slope) in gradients {
      let (original, step) = (values[index], Float(3e-4))
      values[index] = original + step
      let above = loss()
      values[index] = original - step
      #expect(abs((above - loss()) / Double(2 * step) - Double(slope)) < 3e-3)
      values[index] = original
    }
  }

  @Test func aNetworkObeysTheLawsOnWhatNoLineCanLearn() throws {
    try checkLaws(of: trainer(), on: exclusiveOr)
  }

  @Test func theSeedAloneDecidesDropout() throws {
    var trainer = trainer(epochs: 3)
    trainer.network.dropout = 0.3
    let files = try [1, 3].map { try withThreadLimit($0) { try trainer.train(on: exclusiveOr).file.data } }
    #expect(files[0] == files[1])
    trainer.seed = 1
    #expect(try trainer.train(on: exclusiveOr).file.data != files[0])
  }

  @Test func trainingStopsEarlyAndRecordsWhen() throws {
    let noise = Corpus((0..<20).map { LabeledText(text: "w\($0)", label: "\($0 % 2)") })
    let model = try trainer(epochs: nil).train(on: noise)
    let again = try ClassifierTrainer(like: model)
    #expect(try #require(again.network.epochs) < 10)
    #expect(try again.train(on: noise).file.fingerprint == model.file.fingerprint)
  }

  @Test func anExplanationAddsUp() throws {
    let explanation = try trainer().train(on: exclusiveOr).explanation(for: "up right unseen")
    #expect(
      abs(explanation.words.reduce(explanation.bias) { $0 + $1.contribution } - explanation.score) < 1e-4)
    #expect(explanation.words.map { $0.contribution != 0 } == [true, true, false])
  }

  @Test func textsCanHaveSeveralLabels() throws {
    let corpus = Corpus(
      exclusiveOr.map {
        LabeledText(text: $0.text, labels: $0.text.split(separator: " ").prefix(2).map(String.init))
      })
    #expect(try trainer().train(on: corpus).prediction(for: "up left").labels.sorted() == ["left", "up"])
  }

  @Test func termsAreDroppedToFitASize() throws {
    var trainer = trainer(epochs: 1)
    (trainer.network.hiddenLayers, trainer.maximumSize) = ([64], 14_000)
    let corpus = Corpus(
      (0..<8).map { row in LabeledText(text: (0..<30).map { "w\(row)x\($0) " }.joined(), label: "\(row % 2)")
      })
    #expect(try trainer.train(on: corpus).file.byteCount <= 14_000)
    trainer.maximumSize = 3000
    #expect(throws: GlossaError.self) { try trainer.train(on: corpus) }
  }

  @Test func layersThatDoNotFitAreRefused() throws {
    let file = try trainer(epochs: 1).train(on: exclusiveOr).file
    for name in ["layer_0", "layer_1", "layer_2"] {
      var damaged = file
      damaged.root.children["scorer"]?.children[name] = nil
      #expect(throws: GlossaError.self) { try TextClassifier(file: damaged) }
    }
  }

  @Test(arguments: [[], [0], [5000]])
  func impossibleLayersAreRefused(sizes: [Int]) {
    var trainer = trainer()
    trainer.network.hiddenLayers = sizes
    #expect(#expect(throws: GlossaError.self) { try trainer.train(on: exclusiveOr) }?.kind == .option)
  }
}
