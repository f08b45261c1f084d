import Glossa

/// Minimizes f(x) + l1 · ‖x‖₁ for a smooth, convex f.
///
/// Limited-memory BFGS (Nocedal, 1980) with a backtracking line search; with `l1` above zero, its
/// orthant-wise form (Andrew and Gao, 2007). Long vectors go through BLAS in blocks of a fixed size, on every core.
struct LBFGS {
  typealias Vector = MutableBuffer<Float>

  var l1: Float = 0
  /// How many past steps shape the next.
  var memory = 5
  var maximumIterations = 200
  /// Stops when three iterations together lower the objective by less than this share of it.
  var tolerance = 1e-4

  /// Moves `x` from where it is to the minimum.
  ///
  /// - Parameters:
  ///   - objective: returns f at its first argument, and overwrites its second with the gradient.
  ///   - proceed: called with the number of each finished iteration, when `x` holds its result; false stops.
  func minimize(
    _ x: Vector, objective: (Vector, Vector) throws -> Double, proceed: (Int) throws -> Bool = { _ in true }
  ) rethrows {
    let gradient = Vector(zeros: x.count)
    let direction = Vector(uninitializedCount: x.count)
    let slope = l1 > 0 ? Vector(uninitializedCount: x.count) : gradient
    var history: [Correction] = []
    var values = [try objective(x, gradient) + penalty(x)]
    for iteration in 0..<maximumIterations {
      if l1 > 0 { steepestSlope(at: x, gradient: gradient, into: slope) }
      findDirection(direction, slope: slope, history: history)
      let descent = slope.dot(direction)
      guard descent < 0 else { return }

      // The correction holds the old point and gradient during the search, and their changes after it.
      var correction = history.count == memory ? history.removeFirst() : Correction(count: x.count)
      correction.step.assign(x)
      correction.change.assign(gradient)
      var length = iteration == 0 ? Float(1 / (-descent).squareRoot()) : 1
      for attempt in 0... {
        guard attempt < 20 else { return x.assign(correction.step) }
        move(x, from: correction.step, along: direction, by: length)
        let value = try objective(x, gradient) + penalty(x)
        if value <= values[iteration] + 1e-4 * Double(length) * descent {
          values.append(value)
          break
        }
        length *= attempt == 0 ? 0.5 : 0.25
      }
      correction.finish(x: x, gradient: gradient)
      if correction.curvature > 0 { history.append(correction) }

      let hasSettled =
        iteration >= 3
        && values[iteration - 2] - values[iteration + 1] <= tolerance * values[iteration + 1].magnitude
      guard try proceed(iteration + 1), !hasSettled else { return }
    }
  }

  private struct Correction {
    let step: Vector
    let change: Vector
    var curvature = 0.0

    init(count: Int) {
      step = Vector(uninitializedCount: count)
      change = Vector(uninitializedCount: count)
    }

    /// Stores old - new of both: the method is the same with both signs turned.
    mutating func finish(x: Vector, gradient: Vector) {
      step.add(x, times: -1)
      change.add(gradient, times: -1)
      curvature = step.dot(change)
    }
  }

  /// The two-loop recursion: direction = -H · slope.
  private func findDirection(_ direction: Vector, slope: Vector, history: [Correction]) {
    direction.assign(slope)
    var shares: [Double] = []
    for correction in history.reversed() {
      shares.append(correction.step.dot(direction) / correction.curvature)
      direction.add(correction.change, times: -Float(shares[shares.count - 1]))
    }
    direction.scale(by: -Float(history.last.map { $0.curvature / $0.change.dot($0.change) } ?? 1))
    for (correction, share) in zip(history, shares.reversed()) {
      direction.add(
        correction.step, times: -Float(share + correction.change.dot(direction) / correction.curvature))
    }
    guard l1 > 0 else { return }
    direction.forEachBlock { block in
      for index in block { direction[index] = direction[index] * slope[index] < 0 ? direction[index] : 0 }
    }
  }

  /// The subgradient of least length.
  private func steepestSlope(at x: Vector, gradient: Vector, into slope: Vector) {
    let l1 = l1
    x.forEachBlock { block in
      for index in block {
        let right = gradient[index] + l1
        let left = gradient[index] - l1
        slope[index] = x[index] > 0 ? right : x[index] < 0 ? left : right < 0 ? right : left > 0 ? left : 0
      }
    }
  }

  /// x = start + length · direction; under L1, a weight that would change its sign stops at zero.
  private func move(_ x: Vector, from start: Vector, along direction: Vector, by length: Float) {
    x.assign(start)
    x.add(direction, times: length)
    guard l1 > 0 else { return }
    x.forEachBlock { block in
      for index in block { x[index] = x[index] * start[index] < 0 ? 0 : x[index] }
    }
  }

  private func penalty(_ x: Vector) -> Double {
    l1 > 0 ? Double(l1) * x.sumOverBlocks { block in block.reduce(0) { $0 + Double(x[$1].magnitude) } } : 0
  }
}
