import Glossa

/// A long vector that is mostly zeros, as a bit for each place and the values of the places that are not.
struct SparseFloats: StoredComponent {
  static let kind = "sparse_floats"

  let count: Int
  private let masks: StoredArray<UInt64>
  private let values: StoredArray<Float>

  init(_ dense: MutableBuffer<Float>) {
    let masks = MutableBuffer<UInt64>(uninitializedCount: (dense.count + 63) / 64)
    let start = dense.start
    var keptCount = 0
    for word in 0..<masks.count {
      var mask: UInt64 = 0
      for bit in 0..<min(64, dense.count - 64 * word) {
        mask |= (start[64 &* word &+ bit] != 0 ? 1 : 0) &<< UInt64(truncatingIfNeeded: bit)
      }
      masks[word] = mask
      keptCount += mask.nonzeroBitCount
    }
    let values = MutableBuffer<Float>(uninitializedCount: keptCount)
    count = dense.count
    self.masks = StoredArray(masks)
    self.values = StoredArray(values)
    let output = values.start
    forEachPlace { place, entry in output[entry] = start[place] }
    withExtendedLifetime(dense) {}
  }

  init(_ dense: [Float]) { self.init(MutableBuffer(dense)) }

  init(component: ModelComponent) throws {
    count = component.settings["count"]?.integer ?? 0
    masks = try component.section("masks", count: (count + 63) / 64)
    values = try component.section("values")
  }

  var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, json: ["count": JSONValue(count)],
      sections: ["masks": masks.bytes, "values": values.bytes])
  }

  var dense: MutableBuffer<Float> {
    let dense = MutableBuffer<Float>(zeros: count)
    add(to: dense)
    return dense
  }

  func add(to dense: MutableBuffer<Float>, times factor: Float = 1) {
    precondition(dense.count == count, "lengths differ")
    let start = dense.start
    forEachValue { start[$0] += factor * $1 }
    withExtendedLifetime(dense) {}
  }

  @inline(__always)
  func forEachValue(_ body: (_ place: Int, _ value: Float) -> Void) {
    let buffer = values.buffer
    forEachPlace { body($0, buffer[$1]) }
    withExtendedLifetime(values) {}
  }

  @inline(__always)
  private func forEachPlace(_ body: (_ place: Int, _ entry: Int) -> Void) {
    var entry = 0
    for (word, var mask) in masks.buffer.enumerated() {
      while mask != 0 {
        body(64 &* word &+ mask.trailingZeroBitCount, entry)
        mask &= mask &- 1
        entry &+= 1
      }
    }
    withExtendedLifetime(masks) {}
  }
}

extension ModelComponent {
  /// Components as one: their vectors of one name are added up in order, and their other children are all kept.
  init(summing parts: [ModelComponent]) throws {
    self.init(kind: "sums")
    for name in Set(parts.flatMap(\.children.keys)) {
      let children = parts.compactMap { $0.children[name] }
      if children[0].kind == SparseFloats.kind {
        try add(children, as: name)
      } else {
        self.children[name] = children[0]
      }
    }
  }

  private mutating func add(_ vectors: [ModelComponent], as name: String) throws {
    let sum = try SparseFloats(component: vectors[0]).dense
    for vector in vectors.dropFirst() { try SparseFloats(component: vector).add(to: sum) }
    children[name] = SparseFloats(sum).component
  }
}
