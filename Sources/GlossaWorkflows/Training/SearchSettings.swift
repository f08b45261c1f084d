/// What widens, copies or bounds a trainer's choice of settings.
public struct SearchSettings: Sendable {
  /// A model whose settings to start from. It is recorded as the parent, and its successor may replace it.
  public var like: String?
  /// A wider search of settings on held-out data.
  public var tuning: Tuning?
  /// The size in bytes that the model is pruned and quantized to fit.
  public var maximumSize: Int?

  /// Creates settings; by default, the trainer's own choice.
  public init(like: String? = nil, tuning: Tuning? = nil, maximumSize: Int? = nil) {
    self.like = like
    self.tuning = tuning
    self.maximumSize = maximumSize
  }

  /// The model that ``like`` names.
  func parent() throws -> ModelFile? { try like.map { try ModelFile(named: $0) } }
}
