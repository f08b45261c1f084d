import Glossa

/// The number in `range` at which `loss`, which must fall and then rise, is least, to within 1%.
///
/// A golden-section search over logarithms, for scales such as a temperature.
func scale(minimizing loss: (Double) throws -> Double, in range: ClosedRange<Double>) rethrows -> Double {
  let ratio = (5.0.squareRoot() - 1) / 2
  var low = log(range.lowerBound)
  var high = log(range.upperBound)
  func probe(_ place: Double) throws -> (place: Double, loss: Double) { (place, try loss(exp(place))) }
  var left = try probe(high - ratio * (high - low))
  var right = try probe(low + ratio * (high - low))
  while high - low > 0.02 {
    if left.loss < right.loss {
      high = right.place
      right = left
      left = try probe(high - ratio * (high - low))
    } else {
      low = left.place
      left = right
      right = try probe(low + ratio * (high - low))
    }
  }
  return exp((low + high) / 2)
}
