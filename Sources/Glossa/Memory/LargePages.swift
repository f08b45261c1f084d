/// Zeroed memory straight from the system, for large buffers. Unlike the heap's, it goes back when it is freed.
enum LargePages {
  /// The size of a huge page, and the least that is worth mapping.
  static let size = 1 << 21

  /// Maps `byteCount` bytes, and returns them with the whole region to unmap.
  static func map(_ byteCount: Int) -> (
    start: UnsafeMutableRawPointer, region: UnsafeMutableRawBufferPointer
  )? {
    let length = byteCount + size
    guard let address = mmap(nil, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0),
      address != MAP_FAILED
    else { return nil }
    let start = address + (size - Int(UInt(bitPattern: address) % UInt(size))) % size
    #if os(Linux)
      // Large buffers are read at random: huge pages save most of the page faults and TLB misses.
      madvise(start, byteCount, MADV_HUGEPAGE)
    #endif
    return (start, UnsafeMutableRawBufferPointer(start: address, count: length))
  }
}
