import Glossa
import Testing

@testable import GlossaTraining

struct GrowingMatrixTests {
  /// Rows pass from lists of every length to dense rows, and always add up as a plain matrix's do.
  @Test(arguments: [8, 72])
  func theMeanOfTheWeightsIsThatOfAPlainMatrix(stride: Int) throws {
    let corpus = try FeatureCorpus(
      [["a", "b"]], templates: [FeatureTemplate((.word, 0)), FeatureTemplate()], gazetteer: nil,
      monitor: ProgressMonitor())
    var generator = SeededGenerator(seed: 3)
    let sample = FeatureSample(corpus, dropout: 0, generator: generator)
    _ = sample.load(0, dropping: false)
    let matrix = AveragedMatrix(rowCount: corpus.featureCount, stride: stride)
    var (scores, totals) = (
      [Float](repeating: 0, count: 2 * stride), [Float](repeating: 0, count: 2 * stride)
    )
    for _ in 0..<40 {
      let (token, right, wrong) = (
        generator.integer(below: 2), generator.integer(below: stride), generator.integer(below: stride)
      )
      matrix.update(sample[token], right: UInt32(right), wrong: UInt32(wrong))
      matrix.advance()
      // A token's own word and the bias both change, and the other token shares the bias.
      for (row, amount) in [(token, Float(2)), (1 - token, 1)] {
        scores[row * stride + right] += amount
        scores[row * stride + wrong] -= amount
      }
      totals = zip(totals, scores).map(+)
      let mean = MatrixView(rowCount: 2, columnCount: stride)
      matrix.sumMeanRows(of: sample, in: mean)
      #expect(zip(mean.elements, totals).allSatisfy { abs($0 - $1 / Float(matrix.step)) < 1e-4 })
    }
    let finished = MatrixView(rowCount: 2, columnCount: stride)
    matrix.finish().addRows(of: sample, to: finished)
    #expect(zip(finished.elements, totals).allSatisfy { abs($0 - $1 / Float(matrix.step)) < 1e-4 })
  }
}
