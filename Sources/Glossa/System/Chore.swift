import Dispatch

/// A value that can be worked out in the background, to keep a core busy through a stage that has no use for it.
///
/// Where threads are limited to fewer than the cores, or none has come free, it is worked out when it is asked for.
package final class Chore<Value: Sendable>: Sendable {
  private let job: @Sendable () -> Value
  private let result = Locked<Value?>(nil)

  package init(_ job: @escaping @Sendable () -> Value) { self.job = job }

  package func start() {
    guard Parallel.hasEveryCore else { return }
    DispatchQueue.global().async { [weak self] in withThreadLimit(1) { _ = self?.value } }
  }

  /// Waits for the work if it is under way.
  package var value: Value {
    result.withLock { result in
      let value = result ?? job()
      result = value
      return value
    }
  }
}
