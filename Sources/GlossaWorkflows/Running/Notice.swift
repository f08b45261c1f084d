/// Something that a workflow has to say while it runs: what it detected or chose, or what may be amiss.
public struct Notice: Sendable, Equatable {
  /// For a warning, a stable name for its sort, such as `missing_label`. A mere note has none.
  public let warningKind: String?
  /// What happened and, in a warning, what to do about it.
  public let message: String
  /// The first places in the data that it concerns, and then how many more there are.
  public let places: [String]

  /// Whether the result may be other than the caller expects.
  public var isWarning: Bool { warningKind != nil }
}
