import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import GlossaTraining
import Testing

@testable import GlossaDiscovery

struct DriftTests {
  /// Texts of the first three themes in turn, or of those that are named.
  private static func texts(_ count: Int, seed: UInt64, themes: [Int] = [0, 1, 2]) -> [String] {
    var generator = SeededGenerator(seed: seed)
    return (0..<count).map { index in
      let words = Themes.words[themes[index % themes.count]]
      return (0..<4).map { _ in words[generator.integer(below: words.count)] }.joined(separator: " ")
    }
  }

  private static let training = texts(300, seed: 1)
  private static let model = Result {
    try ClassifierTrainer().train(
      on: Corpus(training.enumerated().map { LabeledText(text: $1, label: Themes.names[$0 % 3]) }))
  }

  private let file: ModelFile
  private let detector: DriftDetector

  init() throws {
    file = try ModelFile(data: Self.model.get().file.data)
    detector = try DriftDetector(file: file)
  }

  @Test(arguments: 2...6 as ClosedRange<UInt64>) func moreOfTheSameIsStable(seed: UInt64) throws {
    let drift = try detector.drift(of: Self.texts(150, seed: seed))
    #expect(!drift.isDrifted && drift.unfamiliarShare == 0 && drift.estimatedAccuracy > 0.95)
    #expect(drift.labelShifts.isEmpty && drift.newTerms.isEmpty && drift.changes.isEmpty)
  }

  @Test func aNewThemeIsFoundCountedAndNamed() throws {
    let texts = Self.texts(160, seed: 2) + Self.texts(40, seed: 3, themes: [3])
    for detector in [detector, try DriftDetector(file: file, reference: Self.training)] {
      let drift = try detector.drift(of: texts)
      #expect(drift.isDrifted && abs(drift.unfamiliarShare - 0.2) < 0.04)
      #expect(abs(drift.estimatedAccuracy - 0.8) < 0.05)
      #expect(drift.estimatedAccuracyIfLabelsApply > drift.estimatedAccuracy)
      #expect(drift.newTerms.count > 6 && drift.newTerms.allSatisfy { Themes.words[3].contains($0.term) })
      #expect(drift.newTopics.first?.examples.allSatisfy(texts.suffix(40).contains) == true)
    }
  }

  @Test func moreTextsOfAKnownLabelAreNotUnfamiliar() throws {
    let drift = try detector.drift(of: Self.texts(200, seed: 2, themes: [0, 0, 0, 0, 0, 0, 0, 0, 1, 2]))
    #expect(drift.isDrifted && drift.labelShifts.first?.label == "fruit")
    #expect(abs((drift.labelShifts.first?.change ?? 0) - (0.8 - 1 / 3)) < 0.01)
    #expect(drift.unfamiliarShare == 0 && drift.estimatedAccuracy > 0.95 && drift.newTerms.isEmpty)
  }

  @Test func aSignatureOnEveryTextDoesNotMakeThemAllWrong() throws {
    let drift = try detector.drift(of: Self.texts(90, seed: 2).map { $0 + " regards" })
    #expect(drift.newTerms.map(\.term) == ["regards"] && drift.estimatedAccuracy > 0.85)
  }

  @Test func manySmallShiftsOfLabelsAddUp() {
    func profile(_ count: (Int) -> Int) -> AnswerProfile {
      let counts = Dictionary(uniqueKeysWithValues: (0..<150).map { ("label\($0)", count($0)) })
      return AnswerProfile(
        counts: counts, exampleCount: counts.values.reduce(0, +), accuracy: nil, confidence: nil)
    }
    let tests = [profile { $0 % 2 * 10 }, profile { 4 + $0 % 3 }].map {
      LabelTest($0, reference: profile { _ in 14 }, sharesAnswers: false, tolerance: 1.5)
    }
    #expect(tests[0].pValue < 0.001 && !tests[0].shifts.contains(where: \.isSignificant))
    #expect(tests[1].pValue == 1)
  }

  /// The figures are SciPy's `nchypergeom_fisher.sf`.
  @Test(arguments: [
    (12, 100, 9, 300, 1.0, 1.24991e-03), (40, 800, 60, 2000, 1.25, 8.57763e-02),
    (5, 5, 0, 7, 2.0, 7.91491e-03),
  ])
  func theExactTestMatchesSciPy(
    count: Int, total: Int, before: Int, of: Int, tolerance: Double, expected: Double
  ) {
    let change = ShareChange(count: count, total: total, referenceCount: before, referenceTotal: of)
    #expect(abs(change.pValue(tolerance: tolerance) / expected - 1) < 1e-4)
  }

  @Test func aTaggerIsComparedSentenceBySentence() throws {
    func tokens(_ text: String) -> [String] {
      ["We", "saw"] + text.split(separator: " ").map(String.init) + ["."]
    }
    let sentences = Self.texts(60, seed: 1).enumerated().map { index, text in
      TaggedSentence(
        tokens: tokens(text), tags: ["O", "O", "B-" + Themes.names[index % 3], "O", "O", "O", "O"])
    }
    let detector = try DriftDetector(file: TaggerTrainer().train(on: Corpus(sentences)).file)
    let same = try detector.drift(of: [Self.texts(60, seed: 2).map { "We saw \($0)." }.joined(separator: " ")]
    )
    #expect(!same.isDrifted && same.textCount == 60 && same.labelShares.count == 3)
    #expect(try detector.drift(of: Self.texts(60, seed: 2, themes: [3]).map { "We saw \($0)." }).isDrifted)
  }

  @Test func theSummaryIsNoPartOfTheModelAndHoldsNoText() throws {
    var bare = file
    bare.reference = nil
    #expect(bare.fingerprint == file.fingerprint && file.root.kinds == bare.root.kinds)
    let error = #expect(throws: GlossaError.self) { try DriftDetector(file: bare) }
    #expect(error?.settings == ["reference"])

    var alone = file
    alone.root = ModelComponent(kind: "empty")
    let bytes = String(decoding: alone.data, as: UTF8.self)
    #expect(!Themes.words.flatMap { $0.dropFirst() }.contains { $0.count > 4 && bytes.contains($0) })
  }

  @Test func aSizeLimitShrinksTheSummaryAndNeverTheModel() throws {
    let corpus = Corpus(
      (0..<400).map { LabeledText(text: "w\($0) w\($0 / 2) w\($0 / 3) w\($0 / 4)", label: "a") })
    var bare = file
    bare.reference = nil
    let sizes = try [nil, bare.byteCount + 3800, bare.byteCount + 2000].map { limit in
      var kept = bare
      try ReferenceSummary.keep(of: corpus, answers: nil, in: &kept, within: limit)
      return kept.byteCount - bare.byteCount
    }
    #expect(sizes[0] > 1800 && (1...1800).contains(sizes[1]) && sizes[2] == 0)
  }

  @Test func aDamagedSummaryIsRefused() throws {
    for (key, value) in [("text_count", 0), ("least_count", 1_000_000), ("text_count", 2)] {
      var damaged = file
      damaged.reference?.children["texts"]?.settings[key] = JSONValue(value)
      #expect(throws: GlossaError.self) { try DriftDetector(file: damaged) }
    }
  }
}
