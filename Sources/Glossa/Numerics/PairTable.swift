import CKernels

/// Distinct pairs of 32-bit numbers, numbered from 0 and searched in place in a model file.
///
/// An n-gram is the pair of its prefix's id and its last symbol, so no n-gram's text is ever built.
@usableFromInline
package struct PairTable: Sendable {
  @usableFromInline let keys: StoredArray<UInt64>
  @usableFromInline let slots: StoredArray<UInt32>

  /// Numbers distinct keys, made by `key(_:_:)`, in the order given.
  package init(keys: [UInt64]) {
    self.keys = StoredArray(keys)
    slots = StoredArray(HashSlots.build(count: keys.count) { HashSlots.scramble(keys[$0]) })
  }

  @inlinable package var count: Int { keys.count }

  @inlinable
  package static func key(_ first: UInt32, _ second: UInt32) -> UInt64 {
    UInt64(first) &<< 32 | UInt64(second)
  }

  @inlinable @inline(__always)
  package func id(of first: UInt32, _ second: UInt32) -> UInt32? {
    let key = Self.key(first, second)
    return HashSlots(slots.buffer).find(HashSlots.scramble(key)) { $0 < count && keys.buffer[$0] == key }
  }

  /// Starts the memory read that `id(of:_:)` will wait for.
  @inlinable @inline(__always)
  package func prefetch(_ first: UInt32, _ second: UInt32) {
    let home = HashSlots(slots.buffer).home(of: HashSlots.scramble(Self.key(first, second)))
    glossa_prefetch(slots.buffer.baseAddress?.advanced(by: home))
  }

  /// Looks up `count` pairs, reading ahead so that their cache misses overlap.
  @inline(__always)
  func findAll(
    _ firsts: UnsafePointer<UInt32>, _ seconds: UnsafePointer<UInt32>, count: Int,
    _ body: (Int, UInt32?) -> Void
  ) {
    let table = HashSlots(slots.buffer)
    let lead = 12
    for index in 0..<count &+ lead {
      if index < count { prefetch(firsts[index], seconds[index]) }
      let middle = index &- lead / 2
      if middle >= 0, middle < count, !table.slots.isEmpty, let keys = keys.buffer.baseAddress {
        let slot = table.slots[table.home(of: HashSlots.scramble(Self.key(firsts[middle], seconds[middle])))]
        glossa_prefetch(keys + Int(truncatingIfNeeded: slot & table.idMask) - 1)
      }
      if index >= lead { body(index &- lead, id(of: firsts[index &- lead], seconds[index &- lead])) }
    }
  }

  package subscript(id: Int) -> (first: UInt32, second: UInt32) {
    (UInt32(truncatingIfNeeded: keys[id] >> 32), UInt32(truncatingIfNeeded: keys[id]))
  }

  /// A table that grows.
  package struct Builder: ~Copyable {
    package private(set) var keys: [UInt64] = []
    private var capacity = 64
    private var slots = HashSlots.build(count: 0, capacity: 128) { _ in 0 }

    package init() {}

    package var count: Int { keys.count }

    /// The id of the pair, which is `count` if it is new.
    @discardableResult
    package mutating func insert(_ first: UInt32, _ second: UInt32) -> UInt32 {
      let key = PairTable.key(first, second)
      let hash = HashSlots.scramble(key)
      if let id = HashSlots(UnsafeBufferPointer(slots.elements)).find(hash, where: { keys[$0] == key }) {
        return id
      }
      if count == capacity {
        capacity *= 2
        slots = HashSlots.build(count: count, capacity: 2 * capacity) { HashSlots.scramble(keys[$0]) }
      }
      HashSlots.insert(count, hash: hash, into: slots)
      keys.append(key)
      return UInt32(count - 1)
    }

    package func table() -> PairTable { PairTable(keys: keys) }
  }
}

extension PairTable: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "pairs")
    keys = try component.section("keys")
    slots = try component.section("slots")
  }

  package var component: ModelComponent {
    ModelComponent(kind: "pairs", sections: ["keys": keys.bytes, "slots": slots.bytes])
  }
}
