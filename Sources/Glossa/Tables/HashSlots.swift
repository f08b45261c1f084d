import CKernels

/// The open-addressing index that `StringTable` and `PairTable` share.
///
/// A slot is 0 when empty. Otherwise its low bits hold an id plus one, and the bits that ids do not need hold
/// part of the key's hash, so that most mismatches are seen without reading the key. Model files store
/// slots, so the layout and the hashes can never change.
@usableFromInline
struct HashSlots {
  @usableFromInline let slots: UnsafeBufferPointer<UInt32>
  @usableFromInline let idMask: UInt32

  @inlinable
  init(_ slots: UnsafeBufferPointer<UInt32>) {
    self.slots = slots
    idMask = ~0 &>> UInt32(truncatingIfNeeded: slots.count | 1).leadingZeroBitCount
  }

  /// The slot at which the search for `hash` starts.
  @inlinable @inline(__always)
  func home(of hash: UInt64) -> Int {
    Int(truncatingIfNeeded: ((hash &>> 32) &* UInt64(truncatingIfNeeded: slots.count)) &>> 32)
  }

  /// The first id that `matches`. It ends on any contents, though a damaged table may offer any id.
  @inlinable @inline(__always)
  func find(_ hash: UInt64, where matches: (Int) -> Bool) -> UInt32? {
    let tag = UInt32(truncatingIfNeeded: hash) & ~idMask
    var index = home(of: hash)
    for _ in 0..<slots.count {
      let slot = slots[index]
      if slot == 0 { break }
      let id = (slot & idMask) &- 1
      if slot & ~idMask == tag, matches(Int(truncatingIfNeeded: id)) { return id }
      index = index &+ 1 == slots.count ? 0 : index &+ 1
    }
    return nil
  }

  /// Slots for `count` keys, which leave half of them empty unless `capacity` asks for more.
  @inline(__always)
  static func build(count: Int, capacity: Int? = nil, hash: (Int) -> UInt64) -> MutableBuffer<UInt32> {
    let slots = MutableBuffer<UInt32>(zeros: (capacity ?? count) * 2 + 1)
    let table = HashSlots(UnsafeBufferPointer(slots.elements))
    // A batch of slots is asked for before any is read, so that the cache misses overlap.
    withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 32) { hashes in
      for first in stride(from: 0, to: count, by: 32) {
        let batch = first..<min(count, first + 32)
        for id in batch {
          hashes[id &- first] = hash(id)
          glossa_prefetch(slots.start + table.home(of: hashes[id &- first]))
        }
        for id in batch { insert(id, hash: hashes[id &- first], into: slots) }
      }
    }
    return slots
  }

  /// Adds an id whose key is not there yet. The table must have an empty slot.
  @inline(__always)
  static func insert(_ id: Int, hash: UInt64, into slots: MutableBuffer<UInt32>) {
    let table = HashSlots(UnsafeBufferPointer(slots.elements))
    var index = table.home(of: hash)
    while slots[index] != 0 { index = index &+ 1 == slots.count ? 0 : index &+ 1 }
    slots[index] = UInt32(truncatingIfNeeded: hash) & ~table.idMask | UInt32(truncatingIfNeeded: id &+ 1)
  }

  /// Multiplies to 128 bits and folds the halves together.
  @inlinable @inline(__always)
  static func scramble(_ bits: UInt64) -> UInt64 {
    let product = (bits ^ 0x2D35_8DCC_AA6C_78A5).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
    return product.high ^ product.low
  }
}
