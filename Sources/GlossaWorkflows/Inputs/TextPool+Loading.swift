extension TextPool {
  /// Loads the encoder that is named, or else the one that suits the texts' language. Nothing is embedded yet.
  ///
  /// HTML is removed from the texts if `markup` says so or, by default, if they have some.
  package convenience init(
    _ texts: [String], embedding: String?, language: String?, markup: Markup? = nil,
    in context: WorkflowContext
  ) throws {
    let plain = texts.map((markup ?? Markup(detectingIn: texts)).removed)
    let cache = try context.vectorCache()
    let encoder =
      try embedding.map { try TextEncoder(named: $0, in: context) }
      ?? TextEncoder(suiting: plain, language: language, in: context)
    if let warning = encoder.coverageWarning(for: plain) { context.warn("unknown_words", "\(warning)") }
    self.init(plain, encoder: CachedEncoder(encoder, cache: cache))
  }

  /// Embeds every text, and says so if that will have to be done again.
  func embedAll(in context: WorkflowContext) throws {
    try embedAll(monitor: context.monitor)
    guard let failure = encoder.failure else { return }
    context.note("The vectors are not cached, so the next run will embed the texts again. \(failure.message)")
  }
}
