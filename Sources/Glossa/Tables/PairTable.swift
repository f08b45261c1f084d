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

  /// The pair with this id.
  func pair(at id: Int) -> (first: UInt32, second: UInt32) {
    (UInt32(keys[id] >> 32), UInt32(truncatingIfNeeded: keys[id]))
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

  /// Replaces each of `firsts` by `offset` plus the id of its pair with the same of `seconds`, or by `.max`.
  ///
  /// It reads the slots of a batch of pairs before any of their keys, so that the cache misses overlap.
  func replace(
    _ firsts: UnsafeMutablePointer<UInt32>, pairedWith seconds: UnsafePointer<UInt32>, count: Int,
    offset: UInt32
  ) {
    let table = HashSlots(slots.buffer)
    let keys = keys.buffer
    guard let slots = table.slots.baseAddress, let firstKey = keys.baseAddress, !table.slots.isEmpty else {
      return firsts.update(repeating: .max, count: count)
    }
    withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 64) { hashes in
      for start in stride(from: 0, to: count, by: 64) {
        let firsts = firsts + start
        let seconds = seconds + start
        let batch = 0..<min(64, count &- start)
        for index in batch {
          hashes[index] = HashSlots.scramble(Self.key(firsts[index], seconds[index]))
          glossa_prefetch(slots + table.home(of: hashes[index]))
        }
        for index in batch {
          glossa_prefetch(firstKey + Int(slots[table.home(of: hashes[index])] & table.idMask) - 1)
        }
        for index in batch {
          let key = Self.key(firsts[index], seconds[index])
          firsts[index] =
            table.find(hashes[index]) { $0 < keys.count && keys[$0] == key }.map { $0 &+ offset } ?? .max
        }
      }
    }
  }

  package subscript(id: Int) -> (first: UInt32, second: UInt32) {
    (UInt32(truncatingIfNeeded: keys[id] >> 32), UInt32(truncatingIfNeeded: keys[id]))
  }

  /// A table that grows. Copies share its memory, so only one may be used.
  package struct Builder {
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

    /// Starts the memory reads that inserting these keys will wait for.
    package func prefetch(_ keys: [UInt64]) {
      let table = HashSlots(UnsafeBufferPointer(slots.elements))
      for key in keys { glossa_prefetch(slots.start + table.home(of: HashSlots.scramble(key))) }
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
