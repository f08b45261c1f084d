import Glossa

/// Memory for strips of weights, which one fit leaves to the next. Fresh pages would take a tenth of a fit's time.
final class StripMemory: Sendable {
  private let buffers = Locked<[MutableBuffer<Float>]>([])

  /// `count` zeros that nothing else uses.
  func zeros(count: Int) -> MutableBuffer<Float> {
    let buffer = buffers.withLock { buffers in
      for index in buffers.indices.reversed() where isKnownUniquelyReferenced(&buffers[index]) {
        if buffers[index].count == count { return buffers[index] }
        buffers.remove(at: index)
      }
      buffers.append(MutableBuffer(uninitializedCount: count))
      return buffers[buffers.count - 1]
    }
    // Even fresh pages are written first: one that is read first is faulted in twice, and stalls the other cores.
    buffer.clear()
    return buffer
  }
}
