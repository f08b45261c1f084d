/// A read-only array of plain numbers that lives in a mapped file or on the heap.
///
/// `buffer` is valid for as long as this value or a copy of it lives, since they keep its owner alive.
@usableFromInline
package struct StoredArray<Element: BitwiseCopyable>: RandomAccessCollection, @unchecked Sendable {
  @usableFromInline package let buffer: UnsafeBufferPointer<Element>
  let owner: AnyObject?

  /// Borrows memory that `owner` keeps alive; with no owner, memory that is never freed.
  package init(_ buffer: UnsafeBufferPointer<Element>, owner: AnyObject?) {
    self.buffer = buffer
    self.owner = owner
  }

  /// Copies `elements`.
  package init(_ elements: [Element] = []) { self = elements.withUnsafeBufferPointer(Self.init(copying:)) }

  package init(copying elements: UnsafeBufferPointer<Element>) {
    let memory = MutableBuffer<Element>(uninitializedCount: elements.count)
    _ = memory.elements.initialize(fromContentsOf: elements)
    self.init(memory)
  }

  /// Takes over memory that nothing will write again.
  package init(_ memory: MutableBuffer<Element>) {
    self.init(UnsafeBufferPointer(memory.elements), owner: memory)
  }

  @inlinable package var startIndex: Int { 0 }
  @inlinable package var endIndex: Int { buffer.count }

  @inlinable
  package subscript(index: Int) -> Element {
    precondition(UInt(bitPattern: index) < UInt(bitPattern: buffer.count), "index out of range")
    return buffer[index]
  }

  /// A part of this array that shares its memory.
  package func part(_ range: Range<Int>) -> StoredArray {
    precondition(range.lowerBound >= 0 && range.upperBound <= count, "range out of bounds")
    return StoredArray(UnsafeBufferPointer(rebasing: buffer[range]), owner: owner)
  }

  package var bytes: StoredArray<UInt8> {
    StoredArray<UInt8>(UnsafeRawBufferPointer(buffer).assumingMemoryBound(to: UInt8.self), owner: owner)
  }

  /// The same memory as other numbers, or nil if its length or alignment does not suit them.
  package func reinterpreted<Other>(as type: Other.Type = Other.self) -> StoredArray<Other>? {
    let raw = UnsafeRawBufferPointer(buffer)
    guard raw.count % MemoryLayout<Other>.stride == 0,
      Int(bitPattern: raw.baseAddress) % MemoryLayout<Other>.alignment == 0
    else { return nil }
    return StoredArray<Other>(raw.assumingMemoryBound(to: Other.self), owner: owner)
  }
}

extension StoredArray: ContiguousBytes {
  @usableFromInline
  package func withUnsafeBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
    try withExtendedLifetime(owner) { try body(UnsafeRawBufferPointer(buffer)) }
  }
}
