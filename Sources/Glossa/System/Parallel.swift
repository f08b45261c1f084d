import Dispatch

/// Runs `body` with Glossa using at most `count` threads, instead of every core.
///
/// Results never depend on the number of threads.
public func withThreadLimit<Result>(_ count: Int, _ body: () throws -> Result) rethrows -> Result {
  try Parallel.$threadLimit.withValue(max(1, count), operation: body)
}

/// Loops over independent jobs on every core.
///
/// Jobs start in order, and a loop inside a job runs on that job's thread. For results that do not depend
/// on the thread count, cut work into jobs by its size alone, and combine their results in order.
package enum Parallel {
  @TaskLocal fileprivate static var threadLimit: Int?
  private static let coreCount = ProcessInfo.processInfo.activeProcessorCount

  package static var threadCount: Int { threadLimit ?? coreCount }

  /// Whether there are several cores, and all of them may be used.
  static var hasEveryCore: Bool { threadCount >= coreCount && coreCount > 1 }

  /// The size of block that gives each thread one, for work whose result does not depend on where it is cut.
  package static func share(of count: Int) -> Int { max(1, (count + threadCount - 1) / threadCount) }

  /// Calls `job` for each of `0..<count`. If some throw, the error of the earliest is thrown.
  package static func forEach(_ count: Int, _ job: (Int) throws -> Void) rethrows {
    try forEach(count, scratch: { () }) { index, _ in try job(index) }
  }

  /// The same, with scratch memory that each thread makes once and reuses.
  package static func forEach<Scratch>(
    _ count: Int, scratch: () -> Scratch, _ job: (Int, inout Scratch) throws -> Void
  ) rethrows {
    try run(count, scratch: scratch, job: job, rescue: { throw $0 })
  }

  /// Calls `job` for consecutive ranges of at most `size` that cover `0..<count`.
  package static func forEachBlock(of count: Int, size: Int, _ job: (Range<Int>) throws -> Void) rethrows {
    try forEach((count + size - 1) / size) { try job($0 * size..<min(count, $0 * size + size)) }
  }

  /// The results of `job` for each of `0..<count`, in order.
  package static func map<Result>(_ count: Int, _ job: (Int) throws -> Result) rethrows -> [Result] {
    var results = [Result?](repeating: nil, count: count)
    try results.withUnsafeMutableBufferPointer { buffer in
      let slots = buffer
      try forEach(count) { slots[$0] = try job($0) }
    }
    return results.compactMap { $0 }
  }

  /// The results of two jobs that run at once.
  package static func both<First, Second>(_ first: () throws -> First, _ second: () throws -> Second) throws
    -> (First, Second)
  {
    var (one, other): (First?, Second?)
    try forEach(2) { if $0 == 0 { one = try first() } else { other = try second() } }
    guard let one, let other else { throw CancellationError() }
    return (one, other)
  }

  /// The results of `job` for consecutive ranges of at most `size` that cover `0..<count`, in order.
  package static func mapBlocks<Result>(
    of count: Int, size: Int, _ job: (Range<Int>) throws -> Result
  ) rethrows -> [Result] {
    try map((count + size - 1) / size) { try job($0 * size..<min(count, $0 * size + size)) }
  }

  private static func run<Scratch>(
    _ count: Int, scratch: () -> Scratch, job: (Int, inout Scratch) throws -> Void,
    rescue: (any Error) throws -> Void
  ) rethrows {
    let queue = Locked((next: 0, failure: (index: Int, error: any Error)?.none))
    func takeJob() -> Int? {
      queue.withLock { queue in
        guard queue.next < count, queue.failure == nil else { return nil }
        queue.next += 1
        return queue.next - 1
      }
    }
    func work() {
      var memory = scratch()
      while let index = takeJob() {
        do { try job(index, &memory) } catch {
          queue.withLock { if index < $0.failure?.index ?? .max { $0.failure = (index, error) } }
        }
      }
    }
    let workers = min(count, threadCount)
    if workers > 1 { runAtOnce(workers, work) } else if count > 0 { work() }
    if let failure = queue.withLock({ $0.failure }) { try rescue(failure.error) }
  }

  private static func runAtOnce(_ workers: Int, _ work: () -> Void) {
    withoutActuallyEscaping(work) { work in
      // Jobs write to memory of their own, and all of them end before this call returns.
      nonisolated(unsafe) let work = work
      DispatchQueue.concurrentPerform(iterations: workers) { _ in $threadLimit.withValue(1, operation: work) }
    }
  }
}
