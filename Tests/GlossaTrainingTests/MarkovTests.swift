import Glossa
import GlossaCorpora
import GlossaTraining
import Testing

struct MarkovTests {
  private static let words = [
    "fi": "talossa kissalla koirassa metsässä kylässä pöydällä kadulla laukussa",
    "de": "zeitung wohnung richtung schule schlecht mädchen schnell rechnung",
    "it": "ragazzo palazzo bambino giardino mattina cucina piazza gattino",
  ]

  private func corpus(_ labels: [String]) -> Corpus<LabeledText> {
    Corpus(
      labels.flatMap { label in
        Self.words[label, default: ""].split(separator: " ").map {
          LabeledText(text: String($0), label: label)
        }
      })
  }

  @Test(arguments: [["de", "fi"], ["de", "fi", "it"]])
  func obeysTheLawsAndKnowsNewWordsByTheirSpelling(labels: [String]) throws {
    let trainer = ClassifierTrainer(algorithm: .markov)
    try checkLaws(of: trainer, on: corpus(labels))
    let model = try trainer.train(on: corpus(labels))
    #expect(model.predictions(for: ["schaltung", "koulussa"]).map(\.label) == ["de", "fi"])
  }

  /// With pairs of characters, the weights must add up to the smoothed probabilities, worked out directly.
  @Test func weightsSumToAWordsLogProbability() throws {
    var trainer = ClassifierTrainer(algorithm: .markov)
    trainer.features.characterNGrams = 1...2
    let examples = [("ab ab aa", "x"), ("c", "y"), ("d", "z")].map { LabeledText(text: $0, label: $1) }
    let scorer = try trainer.train(on: Corpus(examples)).scorer
    let rows = MatrixView(rowCount: 2, columnCount: 3)
    _ = scorer.score(["ab", "aa"], into: rows)
    let scores = Array(rows.elements)
    // x has ␣a 3, ab 2, aa 1, b␣ 2 and a␣ 1, so a follows two characters, b one and ␣ two.
    let (a, b, edge) = (0.4, 0.2, 0.4)
    let afterA = 3 * 0.8 / 4
    let ab = (1.2 / 4 + afterA * b) * (1.2 / 2 + 0.8 / 2 * edge)
    let aa = (0.2 / 4 + afterA * a) * (0.2 / 4 + afterA * edge)
    #expect(abs(Double(scores[0] - scores[3]) - log(ab / aa)) < 0.2)
  }

  @Test func otherFeaturesAndSeveralLabelsAreRefused() {
    var trainer = ClassifierTrainer(algorithm: .markov)
    let several = Corpus([LabeledText(text: "a", labels: ["x", "y"]), LabeledText(text: "b", label: "x")])
    #expect(throws: GlossaError.self) { try trainer.train(on: several) }
    trainer.features.wordNGrams = 1...2
    #expect(throws: GlossaError.self) { try trainer.train(on: corpus(["de", "fi"])) }
  }
}
