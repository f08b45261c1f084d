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
  /// A row-major matrix in memory that the caller keeps alive.
  package struct Matrix {
    let start: UnsafePointer<Float>
    let stride: Int
    let isTransposed: Bool

    /// `stride` is the distance between stored rows; `transposed` reads them as columns.
    package init(_ start: UnsafePointer<Float>, stride: Int, transposed: Bool = false) {
      self.start = start
      self.stride = stride
      isTransposed = transposed
    }
  }

  /// product = scale · a b + keeping · product, where a is rows × depth and b is depth × columns.
  package static func multiply(
    _ a: Matrix, _ b: Matrix, into product: UnsafeMutablePointer<Float>, stride: Int? = nil,
    rows: Int, columns: Int, depth: Int, scale: Float = 1, keeping: Float = 0
  ) {
    guard rows > 0, columns > 0 else { return }
    _ = singleThreaded
    cblas_sgemm(
      CblasRowMajor, a.isTransposed ? CblasTrans : CblasNoTrans, b.isTransposed ? CblasTrans : CblasNoTrans,
      Int32(rows), Int32(columns), Int32(depth), scale, a.start, Int32(max(1, a.stride)),
      b.start, Int32(max(1, b.stride)), keeping, product, Int32(stride ?? columns))
  }

  /// product = a x + keeping · product, where a is rows × columns after any transposition.
  package static func multiply(
    _ a: Matrix, vector x: UnsafePointer<Float>, into product: UnsafeMutablePointer<Float>,
    rows: Int, columns: Int, keeping: Float = 0
  ) {
    guard rows > 0, columns > 0 else { return }
    _ = singleThreaded
    let (storedRows, storedColumns) = a.isTransposed ? (columns, rows) : (rows, columns)
    cblas_sgemv(
      CblasRowMajor, a.isTransposed ? CblasTrans : CblasNoTrans, Int32(storedRows), Int32(storedColumns),
      1, a.start, Int32(a.stride), x, 1, keeping, product, 1)
  }

  /// x · y, summed in double precision between blocks.
  package static func dot(_ x: UnsafePointer<Float>, _ y: UnsafePointer<Float>, count: Int) -> Double {
    var sum = 0.0
    forEachBlock(count) { sum += Double(cblas_sdot($1, x + $0, 1, y + $0, 1)) }
    return sum
  }

  /// y += factor · x.
  package static func add(
    _ x: UnsafePointer<Float>, times factor: Float = 1, to y: UnsafeMutablePointer<Float>, count: Int
  ) {
    forEachBlock(count) { cblas_saxpy($1, factor, x + $0, 1, y + $0, 1) }
  }

  /// x *= factor.
  package static func scale(_ x: UnsafeMutablePointer<Float>, by factor: Float, count: Int) {
    forEachBlock(count) { cblas_sscal($1, factor, x + $0, 1) }
  }

  /// Keeps every call within the 32-bit lengths that BLAS takes.
  private static func forEachBlock(_ count: Int, _ call: (_ start: Int, _ length: Int32) -> Void) {
    _ = singleThreaded
    let size = 1 << 16
    for start in stride(from: 0, to: count, by: size) { call(start, Int32(min(size, count - start))) }
  }

  #if canImport(Accelerate)
    private static let singleThreaded: Void = ()

    /// The library in use, and the processor that its kernels were chosen for.
    package static var description: String { "Accelerate" }

    package static func stopIdleThreads() {}
  #else
    private static let singleThreaded: Void = openblas_set_num_threads(1)

    /// The library in use, and the processor that its kernels were chosen for.
    package static var description: String {
      let name = String(cString: openblas_get_config()).split(separator: " ").prefix(2).joined(separator: " ")
      return "\(name), \(String(cString: openblas_get_corename())) kernels"
    }

    /// Ends the pool that OpenBLAS starts on loading, whose threads spin for 110 ms before they sleep.
    package static func stopIdleThreads() {
      _ = singleThreaded
      guard let symbol = dlsym(dlopen(nil, RTLD_NOW), "blas_thread_shutdown_") else { return }
      _ = unsafeBitCast(symbol, to: (@convention(c) () -> Int32).self)()
    }
  #endif
}
