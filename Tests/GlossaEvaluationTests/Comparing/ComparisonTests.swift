import Glossa
import GlossaCorpora
import Testing

@testable import GlossaEvaluation

struct ComparisonTests {
  private let corpus = Corpus(letters: "aaaaaabbbbbb")
  private let weak = ScriptedClassifier(letters: "abbbbbaaaabb")
  private let strong = ScriptedClassifier(letters: "baaaaabbbbbb")

  @Test func countsWhatWasFixedAndBroken() throws {
    var changes: [String] = []
    let comparison = try Comparison(old: weak, new: strong, on: corpus) {
      changes.append($0.name + $0.new.text)
    }
    #expect(comparison.fixedCount == 9 && comparison.brokenCount == 1)
    #expect(changes.prefix(2) == ["broken0", "fixed1"] && changes.count == 10)
    #expect(isClose(comparison.difference.value, 8.0 / 12))
    // Of 1,024 ways to toss ten coins, 22 are at least as uneven as nine to one.
    #expect(isClose(comparison.pValue, 22.0 / 1024))
    #expect(comparison.markdown.contains("| Accuracy | 25.0% | 91.7% | +66.7 |"))
    #expect(comparison.description.hasPrefix("The new model is better: accuracy changes by +66.7 points"))
  }

  @Test func aModelDoesNotDifferFromItself() throws {
    let comparison = try Comparison(old: weak, new: weak, on: corpus)
    #expect(comparison.pValue == 1 && comparison.difference == Estimate(0, interval: 0...0))
    #expect(try comparison.regressions().isEmpty)
  }

  @Test func aLossPastTheToleranceIsARegression() throws {
    let comparison = try Comparison(old: strong, new: weak, on: corpus)
    #expect(try comparison.regressions().map(\.description) == ["accuracy went from 0.9167 to 0.2500"])
    #expect(try comparison.regressions(in: [.errorRate, .macroF1]).count == 2)
    #expect(try comparison.regressions(tolerance: 0.7).isEmpty)
  }

  @Test func modelsWithDifferentKindsOfAnswerAreRefused() {
    let other = ScriptedClassifier(letters: weak.letters, isMultiLabel: true)
    let error = #expect(throws: GlossaError.self) { try Comparison(old: weak, new: other, on: corpus) }
    #expect(error?.problem == "the old model gives one label a text, and the new one several labels a text")
  }

  @Test func theTestOfSpansAgreesWithSwappingAnswersAtRandom() throws {
    var random = SeededGenerator(seed: 3)
    var evaluation = TaggerEvaluation(scheme: TagScheme(.iob2))
    let sentence = TaggedSentence(tokens: "a b c d".words, tags: "B-X O B-X O".words)
    func answers(errorRate: Double) throws -> [JudgedExample] {
      try (0..<80).map { _ in
        let tags = sentence.tags.map { random.uniform() < errorRate ? ($0 == "O" ? "B-X" : "O") : $0 }
        return try evaluation.add(sentence, predicted: tags)
      }
    }
    let (old, new) = (try answers(errorRate: 0.22), try answers(errorRate: 0.18))
    var pairs = PairedAnswers()
    pairs.add(old: old, new: new)

    let ratios = zip(old, new).map { (MicroAverage($0.cells).f1, MicroAverage($1.cells).f1) }
    let extreme = (0..<2000).count { _ in
      var (first, second) = (Ratio(), Ratio())
      for pair in ratios {
        let (one, other) = random.uniform() < 0.5 ? pair : (pair.1, pair.0)
        first += one
        second += other
      }
      return abs(first.value - second.value) >= abs(pairs.difference.value)
    }
    #expect((0.01...0.9).contains(pairs.pValue))
    #expect(isClose(pairs.pValue, extreme.share(of: 2000), within: 0.03))
  }
}
