import Glossa
import GlossaCorpora
import GlossaEvaluation
import Testing

@testable import GlossaTraining

struct OrderedLabelTests {
  /// Texts of six words of praise or blame, whose number follows from how many are praise.
  private func reviews(_ count: Int, seed: UInt64, label: (Double) -> String) -> Corpus<LabeledText> {
    var generator = SeededGenerator(seed: seed)
    return Corpus(
      (0..<count).map { _ in
        let quality = generator.uniform()
        let words = (0..<6).map { _ in
          (generator.uniform() < quality ? "good" : "poor")
            + String(UnicodeScalar(UInt8(97 + generator.integer(below: 20))))
        }
        let praise = Double(words.count { $0.hasPrefix("good") }) / 6
        return LabeledText(
          text: words.joined(separator: " "),
          label: label(min(0.999, max(0, praise + 0.05 * generator.normal()))))
      })
  }

  private func stars(_ share: Double) -> String { "\(6 + Int(5 * share)) stars" }

  @Test(arguments: [ClassifierAlgorithm.auto, .naiveBayes, .maximumEntropy])
  func theScoreIsTheExpectedValueAndBeatsThePlainLabel(algorithm: ClassifierAlgorithm) throws {
    let training = reviews(250, seed: 1, label: stars)
    let test = reviews(300, seed: 2, label: stars)
    var trainer = ClassifierTrainer(algorithm: algorithm)
    trainer.features.characterNGrams = 0...0
    let plain = try trainer.train(on: training)
    trainer.isOrdered = true
    let model = try TextClassifier(file: trainer.train(on: training).file)
    #expect(model.labels == (6...10).map { "\($0) stars" } && model.isOrdered && !plain.isOrdered)
    func number(_ label: String) -> Double { LabelScale.number(in: label) ?? .nan }
    var errors = SIMD2<Double>.zero
    for example in test {
      let prediction = model.prediction(for: example.text)
      let score = try #require(prediction.score)
      #expect(abs(score - prediction.probabilities.reduce(0) { $0 + number($1.key) * $1.value }) < 1e-5)
      errors += [
        abs(score - number(example.label)),
        abs(number(plain.prediction(for: example.text).bestLabel) - number(example.label)),
      ]
    }
    #expect(abs(try model.evaluation(on: test).value(of: .meanAbsoluteError) - errors.x / 300) < 1e-9)
    #expect(errors.x < errors.y)
  }

  @Test func binsHaveAsManyExamplesEachAndScoreInTheNumbersOwnUnits() throws {
    func price(_ share: Double) -> String { (100 + 900 * share).fixed(2) }
    var trainer = ClassifierTrainer()
    trainer.binCount = 4
    let outcome = try trainer.outcome(on: reviews(200, seed: 3, label: price))
    #expect(outcome.model.file.training.labelCounts.allSatisfy { (45...55).contains($0) })
    #expect(outcome.model.labels[0].hasPrefix("100.00 to "))
    let evaluation = outcome.model.evaluation(on: reviews(100, seed: 4, label: price))
    #expect(evaluation.scorecard.unknownLabels.isEmpty && evaluation.accuracy > 0.5)
    #expect((20...110).contains(try evaluation.value(of: .meanAbsoluteError)))
    let fresh = reviews(80, seed: 6, label: price)
    #expect(try ClassifierTrainer(like: outcome.model).train(on: fresh).labels == outcome.model.labels)
    #expect(throws: GlossaError.self) {
      try Comparison(old: outcome.model, new: trainer.train(on: fresh), on: fresh)
    }
    #expect(
      try trainer.crossValidation(on: reviews(60, seed: 5, label: price), foldCount: 2).pooled.scorecard
        .confusion.scores.count == 4)
  }

  @Test func aLabelThatIsNoNumberIsRefusedWithItsPlace() {
    var trainer = ClassifierTrainer()
    trainer.isOrdered = true
    let corpus = Corpus([LabeledText(text: "fine", label: "4"), LabeledText(text: "awful", label: "low")])
    let error = #expect(throws: GlossaError.self) { try trainer.train(on: corpus) }
    #expect(error?.line == 2 && error?.remedy?.contains("`labelMap: low=1`") == true)
  }
}
