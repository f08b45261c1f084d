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
    var earlier: [UInt64: Int] = [:]
    for item in parents.indices {
      if let key = key(item), let other = earlier.updateValue(item, forKey: key) { join(item, other) }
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
