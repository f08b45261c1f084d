/// A fixed number of plain values, aligned to a cache line, for kernels and for threads to fill.
///
/// It has reference semantics, and its subscript is checked in debug builds only. Threads may write to
/// different elements at once. `elements` and `start` are valid while the buffer lives.
@usableFromInline
package final class MutableBuffer<Element: BitwiseCopyable>: @unchecked Sendable {
  @usableFromInline package let start: UnsafeMutablePointer<Element>
  @usableFromInline package let count: Int

  /// Memory that must be written before it is read.
  @usableFromInline
  package init(uninitializedCount count: Int) {
    let size = max(1, count) * MemoryLayout<Element>.stride
    let hugePage = 1 << 21
    let memory = UnsafeMutableRawPointer.allocate(
      byteCount: size, alignment: size >= hugePage ? hugePage : 64)
    #if os(Linux)
      // Large buffers are read at random: huge pages save most of the page faults and TLB misses.
      if size >= hugePage { madvise(memory, size, MADV_HUGEPAGE) }
    #endif
    start = memory.bindMemory(to: Element.self, capacity: count)
    self.count = count
  }

  /// `count` values whose bits are all zero.
  package convenience init(zeros count: Int) {
    self.init(uninitializedCount: count)
    clear()
  }

  @inlinable
  package convenience init(_ values: some Collection<Element>) {
    self.init(uninitializedCount: values.count)
    _ = elements.initialize(fromContentsOf: values)
  }

  deinit { start.deallocate() }

  @inlinable
  package var elements: UnsafeMutableBufferPointer<Element> { .init(start: start, count: count) }

  @inlinable
  package subscript(index: Int) -> Element {
    get { elements[index] }
    set { elements[index] = newValue }
  }

  /// A copy with zeros after it.
  package func grown(to newCount: Int) -> MutableBuffer {
    let grown = MutableBuffer(zeros: max(count, newCount))
    grown.start.update(from: start, count: count)
    return grown
  }

  package func clear() { memset(start, 0, count * MemoryLayout<Element>.stride) }
}

/// Replaces scratch memory that holds fewer than `count` values. What it held is lost.
@inlinable
package func makeRoom<Element>(for count: Int, in buffer: inout MutableBuffer<Element>) {
  if buffer.count < count { buffer = MutableBuffer(uninitializedCount: count + count / 2) }
}
