/// Distinct byte strings numbered from 0, searched in place in a model file.
@usableFromInline
package struct StringTable: Sendable {
  /// The strings end to end, and then `StringKey.padding` zeros.
  @usableFromInline let characters: StoredArray<UInt8>
  /// Where each string starts in `characters`, and where the last one ends.
  @usableFromInline let starts: StoredArray<UInt32>
  @usableFromInline let slots: StoredArray<UInt32>

  /// The table's memory without its owners, for a loop of lookups. It is valid while the table lives.
  @usableFromInline
  package struct View {
    @usableFromInline let characters: UnsafePointer<UInt8>
    @usableFromInline let starts: UnsafePointer<UInt32>
    @usableFromInline let slots: HashSlots
    @usableFromInline let count: Int

    @inlinable @inline(__always)
    init(
      characters: UnsafePointer<UInt8>, starts: UnsafePointer<UInt32>, slots: UnsafeBufferPointer<UInt32>,
      count: Int
    ) {
      self.characters = characters
      self.starts = starts
      self.slots = HashSlots(slots)
      self.count = count
    }

    @inlinable @inline(__always)
    package func id(of key: StringKey) -> UInt32? {
      slots.find(key.hash) { $0 < count && self.key(at: $0) == key }
    }

    @inlinable @inline(__always)
    func key(at id: Int) -> StringKey {
      StringKey(padded: characters + Int(starts[id]), count: Int(starts[id &+ 1] &- starts[id]))
    }
  }

  @inlinable package var count: Int { starts.count &- 1 }

  /// Neither array is ever empty, so both have an address.
  @inlinable @inline(__always)
  package var view: View {
    View(
      characters: characters.buffer.baseAddress.unsafelyUnwrapped,
      starts: starts.buffer.baseAddress.unsafelyUnwrapped,
      slots: slots.buffer, count: count)
  }

  @inlinable
  package func id(of key: UnsafeBufferPointer<UInt8>) -> UInt32? { view.id(of: StringKey(key)) }

  package func id(of key: String) -> UInt32? {
    var key = key
    return key.withUTF8(id(of:))
  }

  /// The string with this id. The bytes are valid while the table lives.
  @inlinable
  package func bytes(at id: Int) -> UnsafeBufferPointer<UInt8> {
    characters.buffer.part(Int(starts[id])..<Int(starts[id &+ 1]))
  }

  package subscript(id: Int) -> String { String(decoding: bytes(at: id), as: UTF8.self) }
}

extension StringTable {
  /// Numbers strings in order of first appearance.
  package init(_ strings: some Sequence<String>) {
    var builder = Builder()
    for string in strings { builder.insert(string) }
    self = builder.table()
  }

  /// The strings with these distinct ids, numbered in this order.
  package func selecting(_ ids: [Int]) -> StringTable { StringTable(view, selecting: ids) }

  private init(_ source: View, selecting ids: [Int]) {
    precondition(ids.allSatisfy { $0 >= 0 && $0 < source.count }, "id out of range")
    let starts = MutableBuffer<UInt32>(zeros: ids.count + 1)
    for (new, id) in ids.enumerated() {
      starts[new + 1] = starts[new] + UInt32(source.key(at: id).bytes.count)
    }
    let characters = MutableBuffer<UInt8>(zeros: Int(starts[ids.count]) + StringKey.padding)
    for (new, id) in ids.enumerated() {
      _ = characters.elements[Int(starts[new])...].update(fromContentsOf: source.key(at: id).bytes)
    }
    let slots = HashSlots.build(count: ids.count) {
      StringKey(padded: characters.start + Int(starts[$0]), count: Int(starts[$0 + 1] - starts[$0])).hash
    }
    self.init(characters: StoredArray(characters), starts: StoredArray(starts), slots: StoredArray(slots))
  }

  /// A table that grows. Copies share its memory, so only one may be used.
  package struct Builder {
    private var characters = MutableBuffer<UInt8>(zeros: 1024)
    private var starts: MutableBuffer<UInt32>
    private var slots: MutableBuffer<UInt32>
    private var view: View
    private var cache: WordCache?

    package init(capacity: Int = 64) {
      starts = MutableBuffer(zeros: max(1, capacity) + 1)
      slots = HashSlots.build(count: 0, capacity: 2 * max(1, capacity)) { _ in 0 }
      view = View(characters: characters.start, starts: starts.start, slots: .init(slots.elements), count: 0)
    }

    package var count: Int { view.count }

    /// The id of `key`, which is `count` if it is new.
    @discardableResult @inline(__always)
    package mutating func insert(_ key: StringKey) -> UInt32 {
      if let id = view.id(of: key) { return id }
      return append(key)
    }

    @discardableResult
    package mutating func insert(_ key: UnsafeBufferPointer<UInt8>) -> UInt32 { insert(StringKey(key)) }

    @discardableResult
    package mutating func insert(_ key: String) -> UInt32 {
      var key = key
      return key.withUTF8 { insert($0) }
    }

    /// Inserts each word, and appends its id.
    mutating func insert(_ words: WordSpans, appendingIDsTo ids: inout [UInt32]) {
      let cache = cache ?? WordCache()
      self.cache = cache
      cache.appendIDs(of: words, to: &ids) { insert($0) }
    }

    package func withBytes<Result>(at id: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
      precondition(id >= 0 && id < count, "id out of range")
      return body(view.key(at: id).bytes)
    }

    package func table() -> StringTable {
      let view = view
      let length = Int(starts[count]) + StringKey.padding
      return StringTable(
        characters: StoredArray(copying: .init(start: view.characters, count: length)),
        starts: StoredArray(copying: .init(start: view.starts, count: count + 1)),
        slots: StoredArray(HashSlots.build(count: count) { view.key(at: $0).hash }))
    }

    /// The strings with these distinct ids, numbered in this order.
    package func table(selecting ids: [Int]) -> StringTable { StringTable(view, selecting: ids) }

    @inline(never)
    private mutating func append(_ key: StringKey) -> UInt32 {
      let id = count
      let old = view
      let end = Int(starts[id]) + key.bytes.count
      if id + 1 == starts.count {
        slots = HashSlots.build(count: id, capacity: 4 * id) { old.key(at: $0).hash }
        starts = starts.grown(to: 2 * id + 1)
      }
      if end + StringKey.padding > characters.count {
        characters = characters.grown(to: 2 * end + StringKey.padding)
      }
      _ = UnsafeMutableBufferPointer(rebasing: characters.elements[Int(starts[id])..<end]).update(
        fromContentsOf: key.bytes)
      starts[id + 1] = UInt32(end)
      HashSlots.insert(id, hash: key.hash, into: slots)
      view = View(
        characters: characters.start, starts: starts.start, slots: .init(slots.elements), count: id + 1)
      return UInt32(id)
    }
  }
}

extension StringTable: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "strings")
    characters = try component.section("characters")
    starts = try component.section("starts")
    slots = try component.section("slots")
    try component.require(
      !starts.isEmpty && starts.isAscending(upTo: characters.count - StringKey.padding), "its strings overlap"
    )
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "strings",
      sections: ["characters": characters.bytes, "starts": starts.bytes, "slots": slots.bytes])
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
