import Glossa
import GlossaCorpora
import Testing

@testable import GlossaEvaluation

struct GroupedIntervalTests {
  /// The accuracy of answers that are right or wrong, in these groups.
  private func accuracy(_ areRight: [Bool], groups: [Int]) -> ClosedRange<Double> {
    var evaluation = ClassifierEvaluation()
    let answers = areRight.map {
      evaluation.add(LabeledText(text: "", label: "a"), predicted: [$0 ? "a" : "b"])
    }
    evaluation.countGroups(groups, of: answers)
    return evaluation.scorecard.headline.estimate.interval ?? 0...0
  }

  @Test(arguments: [0, 20, 45, 60]) func copiesAreWorthNoMoreThanTheirOriginals(rightCount: Int) {
    let originals = accuracy((0..<60).map { $0 < rightCount }, groups: Array(0..<60))
    let copies = accuracy((0..<1200).map { $0 % 60 < rightCount }, groups: (0..<1200).map { $0 % 60 })
    #expect(abs(copies.lowerBound - originals.lowerBound) < 0.003)
    #expect(abs(copies.upperBound - originals.upperBound) < 0.003)
  }

  @Test func groupsWhoseMembersErrApartWidenNothing() {
    let answers = (0..<400).map { $0 % 4 != 0 }
    #expect(accuracy(answers, groups: (0..<400).map { $0 / 4 }) == accuracy(answers, groups: Array(0..<400)))
  }

  @Test func theIntervalHoldsTheTruthWhereCustomersDiffer() {
    var generator = SeededGenerator(seed: 1)
    let hits = (0..<200).count { _ in
      let groups = (0..<30).flatMap { Array(repeating: $0, count: 1 + generator.integer(below: 15)) }
      let rates = (0..<30).map { _ in generator.uniform() < 0.5 ? 0.95 : 0.45 }
      return accuracy(groups.map { generator.uniform() < rates[$0] }, groups: groups).contains(0.7)
    }
    #expect((182...198).contains(hits))
  }

  @Test func aComparisonCountsAFixedTextOnceHoweverOftenItStands() {
    var evaluation = ClassifierEvaluation()
    let example = LabeledText(text: "", label: "a")
    let pairs = (0..<1200).map { row in
      (
        evaluation.add(example, predicted: [row % 60 < 3 ? "b" : "a"]),
        evaluation.add(example, predicted: [row % 60 == 3 ? "b" : "a"])
      )
    }
    var paired = PairedAnswers()
    paired.add(old: pairs.map(\.0), new: pairs.map(\.1))
    #expect(paired.pValue < 0.001)
    paired.countGroups((0..<1200).map { $0 % 60 }, of: pairs)
    #expect(paired.pValue > 0.25 && paired.difference.interval?.contains(0) == true)
  }
}
