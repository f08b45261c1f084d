/// Distinct byte strings numbered from 0, searched in place in a model file.
@usableFromInline
package struct StringTable: Sendable {
  @usableFromInline let characters: StoredArray<UInt8>
  /// Where each string ends in `characters`.
  @usableFromInline let ends: StoredArray<UInt32>
  @usableFromInline let slots: StoredArray<UInt32>

  @inlinable package var count: Int { ends.count }

  @inlinable
  package func id(of key: UnsafeBufferPointer<UInt8>) -> UInt32? {
    HashSlots(slots.buffer).find(Self.hash(key)) { $0 < count && Self.equal(bytes(at: $0), key) }
  }

  package func id(of key: String) -> UInt32? {
    var key = key
    return key.withUTF8(id(of:))
  }

  /// The string with this id. The bytes are valid while the table lives.
  @inlinable
  package func bytes(at id: Int) -> UnsafeBufferPointer<UInt8> {
    let start = id == 0 ? 0 : Int(ends.buffer[id &- 1])
    return UnsafeBufferPointer(
      start: characters.buffer.baseAddress?.advanced(by: start), count: Int(ends[id]) &- start)
  }

  package subscript(id: Int) -> String { String(decoding: bytes(at: id), as: UTF8.self) }

  @inlinable @inline(__always)
  static func hash(_ key: UnsafeBufferPointer<UInt8>) -> UInt64 {
    var hash = UInt64(truncatingIfNeeded: key.count)
    var offset = 0
    while offset &+ 8 < key.count {
      hash = HashSlots.scramble(
        hash ^ UnsafeRawBufferPointer(key).loadUnaligned(fromByteOffset: offset, as: UInt64.self))
      offset &+= 8
    }
    return HashSlots.scramble((hash &<< 56 | hash &>> 8) ^ tail(key))
  }

  @inlinable @inline(__always)
  static func equal(_ a: UnsafeBufferPointer<UInt8>, _ b: UnsafeBufferPointer<UInt8>) -> Bool {
    guard a.count == b.count, tail(a) == tail(b) else { return false }
    guard a.count > 8, let x = a.baseAddress, let y = b.baseAddress else { return true }
    return memcmp(x, y, a.count &- 8) == 0
  }

  /// A word that holds each of the last eight bytes, read without a loop.
  @inlinable @inline(__always)
  static func tail(_ key: UnsafeBufferPointer<UInt8>) -> UInt64 {
    let raw = UnsafeRawBufferPointer(key)
    let count = key.count
    if count >= 8 { return raw.loadUnaligned(fromByteOffset: count &- 8, as: UInt64.self) }
    if count >= 4 {
      let last = raw.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self)
      return UInt64(raw.loadUnaligned(as: UInt32.self)) | UInt64(last) &<< 32
    }
    return count == 0 ? 0 : UInt64(key[0]) | UInt64(key[count &>> 1]) &<< 8 | UInt64(key[count &- 1]) &<< 16
  }
}

extension StringTable {
  /// Numbers strings in order of first appearance.
  package init(_ strings: some Sequence<String>) {
    var builder = Builder()
    for string in strings { builder.insert(string) }
    self = builder.table()
  }

  /// The strings with these distinct ids, numbered in this order.
  package func selecting(_ ids: some Collection<Int>) -> StringTable {
    var characters: [UInt8] = []
    let ends = ids.map { id in
      characters += bytes(at: id)
      return UInt32(characters.count)
    }
    let ids = Array(ids)
    return StringTable(
      characters: StoredArray(characters), ends: StoredArray(ends),
      slots: StoredArray(HashSlots.build(count: ids.count) { Self.hash(bytes(at: ids[$0])) }))
  }

  /// A table that grows.
  package struct Builder: ~Copyable {
    private var characters: [UInt8] = []
    private var starts: [UInt32] = [0]
    private var capacity = 64
    private var slots = HashSlots.build(count: 0, capacity: 128) { _ in 0 }

    package init() {}

    package var count: Int { starts.count - 1 }

    /// The id of `key`, which is `count` if it is new.
    @discardableResult
    package mutating func insert(_ key: UnsafeBufferPointer<UInt8>) -> UInt32 {
      let hash = StringTable.hash(key)
      let found = HashSlots(UnsafeBufferPointer(slots.elements)).find(hash) { id in
        withBytes(at: id) { StringTable.equal($0, key) }
      }
      return found ?? append(key, hash: hash)
    }

    @discardableResult
    package mutating func insert(_ key: String) -> UInt32 {
      var key = key
      return key.withUTF8 { insert($0) }
    }

    @inline(__always)
    package func withBytes<Result>(at id: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
      let (start, end) = (Int(starts[id]), Int(starts[id &+ 1]))
      return characters.withUnsafeBufferPointer { body(UnsafeBufferPointer(rebasing: $0[start..<end])) }
    }

    package func table() -> StringTable {
      StringTable(
        characters: StoredArray(characters), ends: StoredArray(Array(starts.dropFirst())),
        slots: StoredArray(HashSlots.build(count: count) { withBytes(at: $0, StringTable.hash) }))
    }

    @inline(never)
    private mutating func append(_ key: UnsafeBufferPointer<UInt8>, hash: UInt64) -> UInt32 {
      if count == capacity {
        capacity *= 2
        slots = HashSlots.build(count: count, capacity: 2 * capacity) { withBytes(at: $0, StringTable.hash) }
      }
      HashSlots.insert(count, hash: hash, into: slots)
      characters += key
      starts.append(UInt32(characters.count))
      return UInt32(count - 1)
    }
  }
}

extension StringTable: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "strings")
    characters = try component.section("characters")
    ends = try component.section("ends")
    slots = try component.section("slots")
    try component.require(ends.isAscending(upTo: characters.count), "its strings overlap")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "strings", sections: ["characters": characters.bytes, "ends": ends.bytes, "slots": slots.bytes])
  }
}

extension StoredArray<UInt32> {
  /// Whether these offsets never go down and never pass `limit`.
  package func isAscending(upTo limit: Int) -> Bool {
    var faults: UInt32 = 0
    for index in buffer.indices.dropFirst() { faults |= buffer[index] < buffer[index &- 1] ? 1 : 0 }
    return faults == 0 && Int(last ?? 0) <= limit
  }
}
