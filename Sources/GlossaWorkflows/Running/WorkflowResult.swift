/// What a workflow returns.
public protocol WorkflowResult: Sendable {
  /// The result as one line of JSON, which is what the command prints when it is asked for JSON.
  var json: String { get }
}

extension GlossaError {
  /// A request whose settings make no sense together.
  static func badRequest(_ cause: Message, remedy: Message? = nil) -> GlossaError {
    GlossaError(cause: cause, remedy: remedy, kind: .option)
  }
}
