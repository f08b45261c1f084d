import CKernels
import Glossa
import Testing

@testable import GlossaTraining

struct CommonWeightsTests {
  private func corpus() throws -> FeatureCorpus {
    try FeatureCorpus(
      [["Ann", "saw", "the", "cat", "and", "the", "dog"]], templates: .standard, gazetteer: nil,
      monitor: ProgressMonitor())
  }

  @Test func sortingKeepsEveryTokensFeatures() throws {
    let corpus = try corpus()
    func keys() -> [UInt64?] {
      corpus.features.elements.map { $0 == TemplateExtractor.absent ? nil : corpus.keys[Int($0)] }
    }
    let before = keys()
    corpus.sortByFrequency()
    #expect(keys() == before)
    let counts = (0..<corpus.featureCount).map { feature in corpus.features.elements.count { $0 == feature } }
    #expect(counts == counts.sorted(by: >))
  }

  /// Some features are common and the rest are not, and together they score as one matrix does.
  @Test(arguments: [8, 24, 136, 280])
  func commonRowsAddUpAsOtherRowsDo(stride: Int) throws {
    let corpus = try corpus()
    var generator = SeededGenerator(seed: 3)
    let whole = FeatureSample(corpus, dropout: 0.2, generator: generator)
    let parted = FeatureSample(corpus, dropout: 0.2, generator: generator, commonCount: 60)
    let plain = AveragedMatrix(rowCount: corpus.featureCount, stride: stride)
    let rare = AveragedMatrix(rowCount: corpus.featureCount, stride: stride)
    let common = CommonWeights(featureCount: 60, stride: stride)
    func sums(_ add: (MatrixView) -> Void) -> [Float] {
      let sums = MatrixView(rowCount: 7, columnCount: stride)
      add(sums)
      return Array(sums.elements)
    }
    func areClose(_ a: [Float], _ b: [Float]) -> Bool { zip(a, b).allSatisfy { abs($0 - $1) < 1e-3 } }
    for step in 1...20 {
      for sample in [whole, parted] { _ = sample.load(0, dropping: true) }
      let token = generator.integer(below: 7)
      let right = UInt32(generator.integer(below: stride))
      let wrong = UInt32(generator.integer(below: stride))
      plain.update(whole[token], right: right, wrong: wrong)
      rare.update(parted[token], right: right, wrong: wrong)
      common.update(parted.common[token], right: right, wrong: wrong, step: step)
      for matrix in [plain, rare] { matrix.advance() }
      let current = sums {
        common.addRows(of: parted, to: $0)
        rare.weights.addRows(of: parted, to: $0)
      }
      #expect(current == sums { plain.weights.addRows(of: whole, to: $0) })
    }
    let means = sums {
      rare.sumMeanRows(of: parted, in: $0)
      common.addMeanRows(of: parted, step: rare.step, to: $0)
    }
    #expect(areClose(means, sums { plain.sumMeanRows(of: whole, in: $0) }))
    let finished = rare.finish()
    common.addMeans(step: rare.step, to: finished)
    #expect(areClose(means, sums { finished.addRows(of: whole, to: $0) }))
  }

  @Test(arguments: [false, true])
  func kernelsAndTheirPortableTwinsDealFeaturesAndStopAtTheLimit(portable: Bool) {
    let ids = (0..<2).map { _ in MutableBuffer<UInt32>(zeros: 32) }
    let starts = (0..<2).map { _ in MutableBuffer<Int>(zeros: 3) }
    let lists = zip(ids, starts).map { glossa_token_features(ids: $0.start, starts: $1.start) }
    let features: [UInt32] = [0, 5, 1, .max, 2, 0, 1, 7, 0, 1, 1, 9, 1, 1, 0, 1, 3, 4]
    let masks: [UInt32] = [0, 0, 0, 0, 0, 0, 0, 0, 0, .max]
    (portable ? glossa_sample_features_portable : glossa_sample_features)(
      features, 9, 2, masks, [0, 1], 2, lists[0], lists[1])
    #expect(starts.map { Array($0.elements) } == [[0, 5, 11], [0, 3, 5]])
    #expect(Array(ids[0].elements[..<11]) == [0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 1])
    #expect(Array(ids[1].elements[..<5]) == [5, 2, 7, 9, 3])
    let matrix = (0..<32).map { Int16($0 == 0 ? 30_000 : $0 == 17 ? -30_000 : $0) }
    var sums = [Float](repeating: 1, count: 16)
    (portable ? glossa_sum_integer_rows_portable : glossa_sum_integer_rows)(matrix, lists[0], 2, &sums, 8)
    #expect(sums[0] == 32_768 && sums[9] < -32_000)
    #expect(sums[2] == 43 && sums[15] == 123)
    withExtendedLifetime((ids, starts)) {}
  }
}
