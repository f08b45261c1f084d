/// Bytes to look up in a `StringTable`, with their first eight as one number, so that a short word is hashed
/// and compared without a loop. It borrows the bytes.
@usableFromInline
package struct StringKey {
  /// How many readable bytes must follow the ones given to `init(padded:)`.
  package static let padding = 8

  @usableFromInline package let bytes: UnsafeBufferPointer<UInt8>
  /// The first eight bytes, with zeros for any that are missing.
  @usableFromInline let head: UInt64

  @inlinable @inline(__always)
  package init(_ bytes: UnsafeBufferPointer<UInt8>) {
    let raw = UnsafeRawBufferPointer(bytes)
    let count = bytes.count
    self.bytes = bytes
    if count >= 8 {
      head = raw.loadUnaligned(as: UInt64.self)
    } else if count >= 4 {
      let last = raw.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self)
      head = UInt64(raw.loadUnaligned(as: UInt32.self)) | UInt64(last) &<< (8 &* (count &- 4))
    } else if count > 0 {
      let middle = count &>> 1
      let last = count &- 1
      head = UInt64(bytes[0]) | UInt64(bytes[middle]) &<< (8 &* middle) | UInt64(bytes[last]) &<< (8 &* last)
    } else {
      head = 0
    }
  }

  /// The same key with no branch on its length, for `count` bytes at `start` that `padding` more follow.
  @inlinable @inline(__always)
  package init(padded start: UnsafePointer<UInt8>, count: Int) {
    bytes = UnsafeBufferPointer(start: start, count: count)
    let halfShift = 4 &* min(count, 8)
    head =
      UnsafeRawPointer(start).loadUnaligned(as: UInt64.self) & ~((UInt64.max &<< halfShift) &<< halfShift)
  }

  /// Model files depend on this, so it can never change.
  @inlinable @inline(__always)
  var hash: UInt64 {
    var hash = HashSlots.scramble(head &+ UInt64(truncatingIfNeeded: bytes.count))
    var offset = 8
    while offset < bytes.count {
      hash = HashSlots.scramble(hash ^ word(near: offset))
      offset &+= 8
    }
    return hash
  }

  @inlinable @inline(__always)
  static func == (a: StringKey, b: StringKey) -> Bool {
    var difference = (a.head ^ b.head) | UInt64(truncatingIfNeeded: a.bytes.count ^ b.bytes.count)
    var offset = 8
    while offset < a.bytes.count, difference == 0 {
      difference = a.word(near: offset) ^ b.word(near: offset)
      offset &+= 8
    }
    return difference == 0
  }

  /// The eight bytes at `offset`, or else the last eight.
  @inlinable @inline(__always)
  func word(near offset: Int) -> UInt64 {
    UnsafeRawBufferPointer(bytes).loadUnaligned(
      fromByteOffset: min(offset, bytes.count &- 8), as: UInt64.self)
  }
}
