import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaTraining

struct TermTableTests {
  private let texts = madeUpTexts(count: 300, seed: 1)
  private let rules = {
    var settings = TermSettings()
    settings.wordGrams = 1...3
    settings.characterGrams = 2...3
    return WordReader.Rules(settings)
  }()

  private func counts(_ vocabulary: Vocabulary, _ frequencies: [UInt32]) -> [String: UInt32] {
    Dictionary(uniqueKeysWithValues: frequencies.indices.map { (vocabulary.name(of: $0), frequencies[$0]) })
  }

  private func merged(byteLimit: Int) throws -> (counts: [String: UInt32], isLossy: Bool) {
    var table = TermTable(byteLimit: byteLimit)
    for start in stride(from: 0, to: texts.count, by: 30) {
      let block = try CountedTerms(of: Array(texts[start..<start + 30]), rules: rules)
      table.add(try CountedTerms(component: ModelComponent(packed: block.component.packed())))
    }
    let terms = table.takeTerms().commonest(.max, minimumCount: 2)
    return (counts(terms.vocabulary, terms.frequencies), table.isLossy)
  }

  private func exact() throws -> [String: UInt32] {
    let tokens = try TokenizedTexts(texts[...], rules: rules, monitor: ProgressMonitor())
    let whole = CountedVocabulary(of: tokens, settings: rules.settings, minimumCount: 2)
    return counts(whole.vocabulary, whole.frequencies)
  }

  @Test func blocksAddUpToTheCountsOfTheWhole() throws {
    let (counts, isLossy) = try merged(byteLimit: .max)
    #expect(!isLossy)
    #expect(try counts == exact())
  }

  @Test func aFullTableKeepsTheCommonTermsAndNeverCountsTooMany() throws {
    let (counts, isLossy) = try merged(byteLimit: 200_000)
    let exact = try exact()
    #expect(isLossy && counts.count < exact.count)
    #expect(counts.allSatisfy { $0.value <= exact[$0.key] ?? 0 })
    #expect(exact.allSatisfy { $0.value < 20 || counts[$0.key] != nil })
  }

  @Test func sparseVectorsAddUp() throws {
    let dense: [Float] = (0..<130).map { $0 % 7 == 3 ? Float($0) - 60 : 0 }
    let part = ModelComponent(kind: "sums", children: ["u": SparseFloats(dense).component])
    let sum = try ModelComponent(summing: [part, part]).child("u", as: SparseFloats.self).dense
    #expect((0..<sum.count).map { sum[$0] } == dense.map { 2 * $0 })
  }
}
