import CKernels
import Glossa

/// What the system says of memory. Only Linux says more than how much the machine has.
package enum SystemMemory {
  /// The most that this process can still take, and what sets that bound.
  package struct Room: Sendable {
    package let byteCount: Int
    /// Ends a sentence that starts with the amount.
    package let bound: String

    package init(byteCount: Int, bound: String) {
      self.byteCount = byteCount
      self.bound = bound
    }
  }

  /// Takes the place of what the system says.
  @TaskLocal package static var assumedRoom: Room?

  /// The least of the machine's free memory, a container's limit, and the process's own limits.
  package static var room: Room {
    if let assumedRoom { return assumedRoom }
    let machine = lines(of: "/proc/meminfo")
    let status = lines(of: "/proc/self/status")
    let free = size("MemAvailable:", in: machine).map { $0 + (size("SwapFree:", in: machine) ?? 0) }
    var rooms = [
      Room(
        byteCount: free ?? Int(clamping: ProcessInfo.processInfo.physicalMemory),
        bound: "that this machine has free")
    ]
    if let limit = controlGroupLimit {
      let used = size("RssAnon:", in: status) ?? 0
      rooms.append(Room(byteCount: limit - used, bound: "that this container's limit leaves"))
    }
    let limits = lines(of: "/proc/self/limits")
    // Each thread takes addresses for a stack and a heap, most of which it never uses.
    for (name, use, threadSize) in [
      ("Max address space", "VmSize:", 72 << 20), ("Max data size", "VmData:", 8 << 20),
    ] {
      guard let limit = number(after: name, in: limits) else { continue }
      let rest = limit - (size(use, in: status) ?? 0) - min(threadSize * Parallel.threadCount, limit / 2)
      rooms.append(Room(byteCount: max(0, rest) / 8 * 7, bound: "that this process's limit (ulimit) leaves"))
    }
    return rooms.dropFirst().reduce(rooms[0]) { $1.byteCount < $0.byteCount ? $1 : $0 }
  }

  /// How much of the process is in memory now, and the most that ever was.
  package static var resident: (now: Int, peak: Int)? {
    let status = lines(of: "/proc/self/status")
    guard let now = size("VmRSS:", in: status), let peak = size("VmHWM:", in: status) else { return nil }
    return (now, peak)
  }

  /// The lowest limit on this process's control group or on one above it, in either version of those.
  private static var controlGroupLimit: Int? {
    lines(of: "/proc/self/cgroup").flatMap { line -> [Int] in
      let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
      guard fields.count == 3, fields[1].isEmpty || fields[1].split(separator: ",").contains("memory") else {
        return []
      }
      let root = fields[1].isEmpty ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory"
      let name = fields[1].isEmpty ? "memory.max" : "memory.limit_in_bytes"
      let folders = fields[2].split(separator: "/").map(String.init)
      return (0...folders.count).compactMap { depth in
        number(after: "", in: lines(of: ([root] + folders.prefix(depth) + [name]).joined(separator: "/")))
      }
    }
    .min()
  }

  private static func lines(of path: String) -> [Substring] {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return [] }
    defer { close(descriptor) }
    let bytes = (try? MappedFile.readToEnd(descriptor, name: path)) ?? []
    return bytes.split(separator: UInt8(ascii: "\n")).map { Substring(decoding: $0, as: UTF8.self) }
  }

  private static func number(after name: String, in lines: [Substring]) -> Int? {
    let line = lines.first { $0.utf8.starts(with: name.utf8) }
    return line?.dropFirst(name.count).split(whereSeparator: \.isWhitespace).first.flatMap { Int($0) }
  }

  private static func size(_ name: String, in lines: [Substring]) -> Int? {
    number(after: name, in: lines).map { Int(clamping: min(Int64($0), 1 << 50) << 10) }
  }
}

/// Hands freed memory back to the system. The GNU allocator would keep it, out of reach of the large buffers
/// that the next stage maps.
func releaseFreedMemory() { glossa_trim_heap() }
