/// Hears how long work is going, and can stop it.
///
/// Work also stops when the task that runs it is cancelled. Stopped work throws `CancellationError`.
public final class ProgressMonitor: Sendable {
  /// Where the work stands.
  public struct Update: Sendable, Equatable {
    /// What is being done, in words for people, such as "Choosing a recipe".
    public let stage: String
    /// How much of this stage is done, from 0 to 1.
    public let fraction: Double
  }

  private let handler: Locked<@Sendable (Update) -> Void>
  private let cancelled: Locked<Bool>

  /// Creates a monitor. `handler` may be called on any thread, but on one at a time.
  public init(_ handler: @escaping @Sendable (Update) -> Void = { _ in }) {
    self.handler = Locked(handler)
    cancelled = Locked(false)
  }

  private init(_ name: String, partOf whole: ProgressMonitor) {
    cancelled = whole.cancelled
    handler = Locked { update in
      whole.handler.withLock { $0(Update(stage: "\(name): \(update.stage)", fraction: update.fraction)) }
    }
  }

  /// A monitor for one part of the work, such as a fold. Its stages carry `name`, and it stops with this one.
  package func part(_ name: String) -> ProgressMonitor { ProgressMonitor(name, partOf: self) }

  /// Asks the work to stop soon. Safe from any thread, and from the handler.
  public func cancel() { cancelled.withLock { $0 = true } }

  /// Tells the handler that `completed` of `total` steps are done, then throws if the work should stop.
  package func report(_ stage: String, _ completed: Int = 0, of total: Int = 1) throws {
    let fraction = min(1, Double(completed) / Double(max(1, total)))
    handler.withLock { $0(Update(stage: stage, fraction: fraction)) }
    try checkCancellation()
  }

  package func checkCancellation() throws {
    if Task.isCancelled { cancel() }
    if cancelled.withLock({ $0 }) { throw CancellationError() }
  }
}
