import Glossa

/// Items, numbered from 0, in sets that can be joined: union-find with path halving.
struct DisjointSets {
  private var parents: [Int]

  init(count: Int) { parents = Array(0..<count) }

  /// The lowest item in the set of `item`.
  mutating func first(withItem item: Int) -> Int {
    var item = item
    while parents[item] != item {
      parents[item] = parents[parents[item]]
      item = parents[item]
    }
    return item
  }

  mutating func join(_ one: Int, _ other: Int) {
    let left = first(withItem: one)
    let right = first(withItem: other)
    parents[max(left, right)] = min(left, right)
  }

  /// Joins the items that have equal keys.
  mutating func join(by key: (Int) -> UInt64?) {
    var keys = PairTable.Builder()
    var firsts: [Int] = []
    for item in parents.indices {
      guard let key = key(item) else { continue }
      let number = Int(keys.insert(UInt32(key >> 32), UInt32(truncatingIfNeeded: key)))
      if number == firsts.count { firsts.append(item) } else { join(item, firsts[number]) }
    }
  }

  /// The number of each item's set. Sets are numbered from 0, in the order of their first items.
  mutating func numbers() -> [Int] {
    var numbers = parents
    var count = 0
    for item in parents.indices {
      let first = first(withItem: item)
      numbers[item] = first == item ? count : numbers[first]
      if first == item { count += 1 }
    }
    return numbers
  }
}
