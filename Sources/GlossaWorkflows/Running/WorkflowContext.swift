/// Whoever runs a workflow: it hears of progress and notices, and can cancel. A workflow never prints.
public struct WorkflowContext {
  /// Hears how long work is going, and can stop it.
  public let monitor: ProgressMonitor
  /// How notices and results name settings.
  package var spelling = Message.librarySpelling
  /// Finds where texts' vectors are kept between runs, if they are.
  package var vectorCache: () throws -> VectorCache? = { try VectorCache.standard() }

  /// Whether anyone hears notices. If not, work that only yields notices is left out.
  let isListening: Bool

  private var onNotice: ((Notice) -> Void)?

  /// Creates a context. `onNotice` is called on the thread that runs the workflow.
  public init(monitor: ProgressMonitor = ProgressMonitor(), onNotice: ((Notice) -> Void)? = nil) {
    self.monitor = monitor
    self.onNotice = onNotice
    isListening = onNotice != nil
  }

  /// This context, which also keeps the warnings in `log`, for a result to list.
  func recording(to log: WarningRecord) -> WorkflowContext {
    var context = self
    context.onNotice = { [onNotice] notice in
      log.add(notice)
      onNotice?(notice)
    }
    return context
  }

  func note(_ message: Message) {
    onNotice?(Notice(warningKind: nil, message: message.spelled(by: spelling), places: []))
  }

  func warn(_ kind: String, _ message: Message, places: [Message] = []) {
    let places = places.map { $0.spelled(by: spelling) }
    onNotice?(Notice(warningKind: kind, message: message.spelled(by: spelling), places: places))
  }

  func warn(_ warnings: [DataWarning]) {
    for warning in warnings { warn(warning.kind, warning.wording, places: warning.places(limit: 3)) }
  }

  /// Says what some data was read as.
  func noteReading(_ summary: String, warnings: [DataWarning] = []) {
    note("Read \(summary)")
    warn(warnings)
  }

  /// Passes on what a trainer found out.
  func relay<Model>(_ outcome: TrainingOutcome<Model>) {
    for message in outcome.noteMessages { note(message) }
    warn(outcome.dataWarnings)
    for message in outcome.warningMessages { warn("training", message) }
  }

  /// Tells how far a stream has come, unless it is done or cannot tell, and throws if the work should stop.
  func reportReading(_ fraction: Double?) throws {
    guard let fraction, fraction < 1 else { return try monitor.checkCancellation() }
    try monitor.report("Going through the rows", Int(fraction * 1000), of: 1000)
  }
}
