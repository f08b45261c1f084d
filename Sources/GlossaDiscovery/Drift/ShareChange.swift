import Glossa

/// How many new texts have something, beside how many reference texts did.
struct ShareChange {
  var count: Int
  var total: Int
  var referenceCount: Int
  var referenceTotal: Int

  var share: Double { Double(count) / Double(max(1, total)) }
  var referenceShare: Double { Double(referenceCount) / Double(max(1, referenceTotal)) }

  /// The same for the texts that lack it.
  var complement: ShareChange {
    ShareChange(
      count: total - count, total: total, referenceCount: referenceTotal - referenceCount,
      referenceTotal: referenceTotal)
  }

  /// The chance of a count this high, if the odds had grown by just the factor `tolerance`.
  ///
  /// This is Fisher's exact test, by the noncentral hypergeometric distribution. The tolerance keeps a change
  /// that is too small to matter from raising an alarm, however many texts show it.
  func pValue(tolerance: Double) -> Double {
    guard share * (1 - referenceShare) > tolerance * referenceShare * (1 - share) else { return 1 }
    let both = count + referenceCount
    let lowest = max(0, both - referenceTotal)
    // P(k + 1) / P(k) = tolerance · (total − k)(both − k) / ((k + 1)(referenceTotal − both + k + 1))
    var logarithms = [0.0]
    for k in lowest..<min(total, both) {
      let above = Double(total - k) * Double(both - k)
      let below = Double(k + 1) * Double(referenceTotal - both + k + 1)
      logarithms.append(logarithms[k - lowest] + log(tolerance * above / below))
    }
    let highest = logarithms.max() ?? 0
    let weights = logarithms.map { exp($0 - highest) }
    return weights[(count - lowest)...].reduce(0, +) / weights.reduce(0, +)
  }
}
