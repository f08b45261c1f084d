/// How many bytes of some texts lie in words, and how many of those in words that an encoder knows.
package struct WordCoverage {
  private(set) var known = 0
  private(set) var total = 0

  mutating func add(byteCount: Int, isKnown: Bool) {
    total += byteCount
    if isKnown { known += byteCount }
  }
}
