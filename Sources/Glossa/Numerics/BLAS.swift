#if canImport(Accelerate)
  import Accelerate
#else
  import COpenBLAS
#endif

/// Dense row-major matrices and long vectors, through OpenBLAS or Accelerate.
///
/// OpenBLAS is held to one thread, since its sums differ with its thread count. To use every core, call it
/// from `Parallel` on blocks of a fixed size.
package enum BLAS {
  /// product = alpha · a b + beta · product.
  package static func multiply(
    _ a: some MatrixOperand, _ b: some MatrixOperand, into product: MatrixView, alpha: Float = 1,
    beta: Float = 0
  ) {
    let (rows, depth) = a.shape
    precondition(rows == product.rowCount && b.shape == (depth, product.columnCount), "shapes differ")
    guard rows > 0, product.columnCount > 0 else { return }
    let a = a.operand
    let b = b.operand
    withWorkspace {
      cblas_sgemm(
        CblasRowMajor, a.isTransposed ? CblasTrans : CblasNoTrans, b.isTransposed ? CblasTrans : CblasNoTrans,
        Int32(rows), Int32(product.columnCount), Int32(depth), alpha, a.matrix.start,
        Int32(max(1, a.matrix.stride)), b.matrix.start, Int32(max(1, b.matrix.stride)), beta, product.start,
        Int32(product.stride))
    }
  }

  /// product = a x + beta · product.
  package static func multiply(
    _ a: some MatrixOperand, _ x: [Float], into product: VectorView, beta: Float = 0
  ) {
    precondition(a.shape == (product.count, x.count), "shapes differ")
    guard !product.isEmpty, !x.isEmpty else { return }
    let (matrix, isTransposed) = a.operand
    withWorkspace {
      cblas_sgemv(
        CblasRowMajor, isTransposed ? CblasTrans : CblasNoTrans, Int32(matrix.rowCount),
        Int32(matrix.columnCount), 1, matrix.start, Int32(matrix.stride), x, 1, beta, product.start, 1)
    }
  }

  /// x · y, summed in double precision between blocks.
  package static func dot(_ x: VectorView, _ y: VectorView) -> Double {
    precondition(x.count == y.count, "lengths differ")
    var sum = 0.0
    forEachBlock(x.count) { sum += Double(cblas_sdot($1, x.start + $0, 1, y.start + $0, 1)) }
    return sum
  }

  /// y += factor · x.
  package static func add(_ x: VectorView, times factor: Float = 1, to y: VectorView) {
    precondition(x.count == y.count, "lengths differ")
    forEachBlock(x.count) { cblas_saxpy($1, factor, x.start + $0, 1, y.start + $0, 1) }
  }

  /// x *= factor.
  package static func scale(_ x: VectorView, by factor: Float) {
    forEachBlock(x.count) { cblas_sscal($1, factor, x.start + $0, 1) }
  }

  /// Keeps every call within the 32-bit lengths that BLAS takes.
  private static func forEachBlock(_ count: Int, _ call: (_ start: Int, _ length: Int32) -> Void) {
    holdToOneThread()
    let size = 1 << 16
    for start in stride(from: 0, to: count, by: size) { call(start, Int32(min(size, count - start))) }
  }
}
