import CKernels
import Glossa
import Testing

struct WeightMatrixTests {
  private var generator = SeededGenerator(seed: 4)

  private mutating func numbers(_ count: Int, density: Double = 1) -> [Float] {
    (0..<count).map { _ in generator.uniform() < density ? Float(generator.normal()) : 0 }
  }

  private func distance(_ a: [Float], _ b: [Float]) -> Float { zip(a, b).map { abs($0 - $1) }.max() ?? 0 }

  @Test(
    arguments: [WeightMatrix.Precision.float32, .int16, .int8],
    [(1, 1.0), (3, 1), (4, 1), (7, 1), (9, 1), (45, 1), (77, 0.03)])
  mutating func sumsAgreeWithPlainArithmetic(
    precision: WeightMatrix.Precision, shape: (width: Int, density: Double)
  ) throws {
    let weights = numbers(20 * shape.width, density: shape.density)
    let (ids, factors): ([UInt32], [Float]) = ([3, 19, 0, 3], [1, -0.5, 0.25, 0.5])
    let matrix = try WeightMatrix(
      component: WeightMatrix(weights, columnCount: shape.width, precision: precision).component)
    var sums = [Float](repeating: 1, count: shape.width)
    sums.withVectorView { sums in
      SparseVector.with(ids: ids, values: factors) { matrix.addRows($0, to: sums) }
    }
    let expected = (0..<shape.width).map { column in
      zip(ids, factors).reduce(1) { $0 + $1.1 * weights[Int($1.0) * shape.width + column] }
    }
    #expect(distance(sums, expected) < (precision == .int8 ? 0.04 : 2e-4))
    #expect((matrix.component.sections["columns"] != nil) == (shape.density < 1))
  }

  @Test(arguments: [1, 4, 8, 16], [1, 2])
  mutating func kernelsAgreeWithTheirPortableTwins(lanes: Int, layers: Int) {
    let (stride, steps) = (lanes * layers, numbers(lanes))
    let (ids, values) = (MutableBuffer<UInt32>([5, 0, 9, 2, 7, 3, 8]), MutableBuffer(numbers(7)))
    let row = glossa_sparse_row(ids: ids.start, values: values.start, count: 7)
    let start = numbers(10 * stride)
    func results(portable: Bool) -> [Float] {
      var weights = start
      var (scores, squares, sums) = (steps, steps, [Float](repeating: 0, count: stride))
      (portable ? glossa_strip_update_portable : glossa_strip_update)(&weights, lanes, stride, row, steps)
      (portable ? glossa_add_to_rows_portable : glossa_add_to_rows)(
        &weights, stride, row.ids, row.values, 7, start)
      (portable ? glossa_strip_scores_portable : glossa_strip_scores)(weights, lanes, stride, row, &scores)
      (portable ? glossa_strip_squares_portable : glossa_strip_squares)(weights, lanes, stride, row, &squares)
      (portable ? glossa_sum_rows_portable : glossa_sum_rows)(weights, stride, row.ids, row.values, 7, &sums)
      #expect(distance(scores, sums) < 1e-4)
      return weights + scores + squares + sums
    }
    #expect(distance(results(portable: false), results(portable: true)) < 1e-4)
  }

  @Test func softmaxNeverGivesANaN() {
    for var scores: [Float] in [[1e38, -1e38], [.nan, 1], [.infinity, 0], [-.infinity, -.infinity]] {
      scores.withVectorView { softmax($0) }
      #expect(scores.reduce(0, +) == 1)
    }
  }
}
