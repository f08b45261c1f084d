import Glossa

extension Sequence where Element: Hashable {
  /// How often each element occurs.
  package var tally: [Element: Int] { reduce(into: [:]) { $0[$1, default: 0] += 1 } }

  /// The elements in order, without repeats.
  package var distinct: [Element] {
    var seen = Set<Element>()
    return filter { seen.insert($0).inserted }
  }
}

extension Sequence<Int> {
  /// The most frequent number, and the smallest of those.
  var mode: Int? { tally.max { ($0.value, $1.key) < ($1.value, $0.key) }?.key }
}

extension RandomAccessCollection where Index == Int {
  /// The share of elements that satisfy `predicate`, or 0 if there are none.
  func share(where predicate: (Element) -> Bool) -> Double {
    isEmpty ? 0 : Double(count(where: predicate)) / Double(count)
  }

  /// At most `limit` elements, spread evenly, since files are often sorted by label.
  func sample(_ limit: Int = 500) -> [Element] {
    count <= limit ? Array(self) : (0..<limit).map { self[startIndex + $0 * count / limit] }
  }
}

extension Array {
  /// The result of `transform` for each element, in order, computed on every core.
  ///
  /// Elements are read in place: copying one would touch every string that it holds.
  func mapInParallel<Result>(_ transform: (Element) -> Result) -> [Result] {
    withUnsafeBufferPointer { elements in
      [Result](unsafeUninitializedCapacity: count) { results, initialized in
        let slots = results
        Parallel.forEachBlock(of: count, size: Swift.max(16, count / 32)) { block in
          guard let start = elements.baseAddress else { return }
          for offset in block { slots.initializeElement(at: offset, to: transform(start[offset])) }
        }
        initialized = count
      }
    }
  }

  /// Changes each element in place, on every core.
  mutating func updateInParallel(_ update: (inout Element) -> Void) {
    withUnsafeMutableBufferPointer { buffer in
      let elements = buffer
      Parallel.forEachBlock(of: elements.count, size: Swift.max(16, elements.count / 32)) { block in
        for index in block { update(&elements[index]) }
      }
    }
  }
}

extension ArraySlice {
  /// The share of the array that stands before this slice of its end.
  var fractionDropped: Double { Double(startIndex) / Double(Swift.max(endIndex, 1)) }

  /// Removes and returns the first elements, or returns `nil` if there are none.
  mutating func popFirst(upTo limit: Int) -> ArraySlice? {
    defer { self = dropFirst(limit) }
    return isEmpty ? nil : prefix(limit)
  }
}
