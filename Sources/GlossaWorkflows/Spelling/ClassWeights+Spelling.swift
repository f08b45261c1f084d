extension ClassWeights {
  /// Takes `spam=3`, `spam=3,ham=1` and `balanced`. With no text there are no weights.
  package init?(spelled texts: [String]) throws {
    if texts.isEmpty { return nil }
    if texts == ["balanced"] {
      self = .balanced
      return
    }
    let items = texts.flatMap {
      $0.count { $0 == "=" } > 1 ? $0.split(separator: ",").map(String.init) : [$0]
    }
    let pairs = try items.map { item in
      guard let pair = Assignment<Double>(spelled: item) else {
        throw GlossaError.badRequest(
          "\(setting: "classWeights") takes balanced or LABEL=NUMBER, not \(item.quoted())")
      }
      return pair
    }
    self.init(pairs.byKey())
  }
}
