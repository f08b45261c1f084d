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

  /// One search that `replace` has under way.
  private struct Probe {
    var key: UInt64
    var tag: UInt32
    var slot: UInt32
    /// The id whose key is to be compared next.
    var candidate: UInt32 = 0
    var place: UInt32
  }

  /// Replaces each of `firsts` by `offset` plus the id of its pair with the same of `seconds`, or by `.max`.
  /// A pair that holds `.max` is not searched for.
  ///
  /// A batch of searches takes one step at a time together, so that their cache misses overlap. Those that must go
  /// on are kept by arithmetic, since no branch could predict which they are.
  func replace(
    _ firsts: UnsafeMutablePointer<UInt32>, pairedWith seconds: UnsafePointer<UInt32>, count: Int,
    offset: UInt32
  ) {
    let table = HashSlots(slots.buffer)
    let keyCount = UInt32(clamping: keys.count)
    let slotCount = UInt32(clamping: slots.count)
    guard let slots = table.slots.baseAddress, let keys = keys.buffer.baseAddress, slotCount > 0, keyCount > 0
    else { return firsts.update(repeating: .max, count: count) }
    func ones(if condition: Bool) -> UInt32 { UInt32(truncatingIfNeeded: 0 &- condition.indicator) }
    let probes = UnsafeMutableBufferPointer<Probe>.allocate(capacity: max(1, min(count, 256)))
    defer { probes.deallocate() }
    for first in stride(from: 0, to: count, by: probes.count) {
      let firsts = firsts + first
      let seconds = seconds + first
      var pending = 0
      for place in 0..<min(probes.count, count &- first) {
        let key = Self.key(firsts[place], seconds[place])
        let hash = HashSlots.scramble(key)
        let home = table.home(of: hash)
        glossa_prefetch(slots + home)
        probes[pending] = Probe(
          key: key, tag: UInt32(truncatingIfNeeded: hash) & ~table.idMask,
          slot: UInt32(truncatingIfNeeded: home), place: UInt32(truncatingIfNeeded: place))
        pending &+= (max(firsts[place], seconds[place]) != .max).indicator
        firsts[place] = .max
      }
      // A damaged table may have no empty slot.
      for _ in 0..<slotCount {
        for index in 0..<pending {
          let slot = slots[Int(probes[index].slot)]
          // Another tag leaves high bits set, and so does an empty slot.
          let id = (slot ^ probes[index].tag) &- 1
          probes[index].candidate = id & ones(if: id < keyCount)
          glossa_prefetch(keys + Int(probes[index].candidate))
        }
        var kept = 0
        for index in 0..<pending {
          var probe = probes[index]
          let missed = ones(if: keys[Int(probe.candidate)] != probe.key)
          let isTaken = slots[Int(probe.slot)] != 0
          firsts[Int(probe.place)] = (probe.candidate &+ offset) | missed
          probe.slot = (probe.slot &+ 1) & ones(if: probe.slot &+ 1 != slotCount)
          probes[kept] = probe
          kept &+= Int(truncatingIfNeeded: missed) & isTaken.indicator
        }
        pending = kept
        if pending == 0 { break }
      }
    }
  }

  package subscript(id: Int) -> (first: UInt32, second: UInt32) {
    (UInt32(truncatingIfNeeded: keys[id] >> 32), UInt32(truncatingIfNeeded: keys[id]))
  }

  /// A table that grows. Copies share its memory, so only one may be used.
  package struct Builder {
    package private(set) var keys: [UInt64] = []
    private var capacity: Int
    private var slots: MutableBuffer<UInt32>

    /// - Parameter capacity: How many pairs it can take before it has to grow.
    package init(capacity: Int = 64) {
      self.capacity = max(1, capacity)
      slots = HashSlots.build(count: 0, capacity: 2 * self.capacity) { _ in 0 }
      keys.reserveCapacity(capacity)
    }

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
