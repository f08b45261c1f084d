/// A fixed number of plain values, aligned to a cache line, for kernels and for threads to fill.
///
/// It has reference semantics, and its subscript is checked in debug builds only. Threads may write to
/// different elements at once. `elements` and `start` are valid while the buffer lives.
@usableFromInline
package final class MutableBuffer<Element: BitwiseCopyable>: @unchecked Sendable {
  @usableFromInline package let start: UnsafeMutablePointer<Element>
  @usableFromInline package let count: Int
  /// What to unmap, for a buffer too large for the heap.
  private let region: UnsafeMutableRawBufferPointer?

  /// Memory that must be written before it is read.
  @usableFromInline
  package init(uninitializedCount count: Int) {
    let size = max(1, count) * MemoryLayout<Element>.stride
    let pages = size >= LargePages.size ? LargePages.map(size) : nil
    start = (pages?.start ?? .allocate(byteCount: size, alignment: 64)).bindMemory(
      to: Element.self, capacity: count)
    region = pages?.region
    self.count = count
  }

  /// `count` values whose bits are all zero.
  package convenience init(zeros count: Int) {
    self.init(uninitializedCount: count)
    if region == nil { clear() }
  }

  @inlinable
  package convenience init(_ values: some Collection<Element>) {
    self.init(uninitializedCount: values.count)
    _ = elements.initialize(fromContentsOf: values)
  }

  deinit {
    if let region { munmap(region.baseAddress, region.count) } else { start.deallocate() }
  }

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
