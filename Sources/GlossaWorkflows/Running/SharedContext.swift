/// A context for work that goes on in the background. Any thread may give a notice, and one is heard at a time.
package final class SharedContext: Sendable {
  private let context: Locked<WorkflowContext>

  package init(_ context: WorkflowContext) { self.context = Locked(context) }

  package func note(_ message: Message) { context.withLock { $0.note(message) } }

  /// Runs `body` while no notice is being heard, so that it can use whatever hears them.
  package func exclusively(_ body: () throws -> Void) rethrows { try context.withLock { _ in try body() } }

  package func warn(_ kind: String, _ message: Message) { context.withLock { $0.warn(kind, message) } }
}
