/// A value that one thread at a time may touch.
///
/// `Synchronization.Mutex` needs iOS 18, and ThreadSanitizer reports false races on it.
package final class Locked<Value>: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private var value: Value

  package init(_ value: Value) {
    self.value = value
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return try body(&value)
  }

  /// Calls `body` unless some thread, this one included, holds the lock.
  package func ifUnlocked(_ body: (Value) -> Void) {
    guard pthread_mutex_trylock(mutex) == 0 else { return }
    body(value)
    pthread_mutex_unlock(mutex)
  }
}

extension Locked<Int> {
  /// Adds one, and returns the sum.
  package func increment() -> Int {
    withLock { count in
      count += 1
      return count
    }
  }
}
