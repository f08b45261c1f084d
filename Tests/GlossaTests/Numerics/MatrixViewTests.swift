import Glossa
import Testing

struct MatrixViewTests {
  private let matrix = MatrixView([1, 2, 3, 4, 5, 6], columnCount: 3)

  @Test func partsShareTheirMemory() {
    let corner = matrix.rows(1..<2).columns(1..<3)
    #expect(Array(corner[0]) == [5, 6])
    corner[0].scale(by: 10)
    #expect(Array(matrix.elements) == [1, 2, 3, 4, 50, 60])
  }

  @Test func aPartKeepsItsMemoryAlive() {
    let row = MatrixView([Float](repeating: 7, count: 1 << 20), columnCount: 4).rows(9..<10).stored
    #expect(Array(row) == [7, 7, 7, 7])
  }

  @Test func productsReadTransposesAndColumnsInPlace() {
    let gram = MatrixView(rowCount: 2, columnCount: 2)
    BLAS.multiply(matrix, matrix.transposed, into: gram)
    #expect(Array(gram.elements) == [14, 32, 32, 77])

    let wide = MatrixView([1, 1, 1, 1], columnCount: 2)
    BLAS.multiply(
      matrix.columns(0..<2).transposed, matrix.columns(2..<3), into: wide.columns(1..<2), alpha: 2, beta: 1)
    #expect(Array(wide.elements) == [1, 55, 1, 73])
  }

  @Test func aSparseVectorPicksRows() {
    var sums: [Float] = [0, 0, 100]
    sums.withVectorView { sums in
      SparseVector.with(ids: [0, 1, 0], values: [9, 2, -1], entries: 1..<3) { matrix.addRows($0, to: sums) }
    }
    #expect(sums == [7, 8, 109])
  }
}
