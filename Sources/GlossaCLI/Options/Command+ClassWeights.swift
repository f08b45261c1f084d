import GlossaWorkflows

extension Command {
  /// Takes `spam=3`, `spam=3,ham=1` and `balanced`.
  func classWeights(from arguments: [String]) throws -> ClassWeights? {
    if arguments.isEmpty { return nil }
    if arguments == ["balanced"] { return .balanced }
    let items = arguments.flatMap {
      $0.count { $0 == "=" } > 1 ? $0.split(separator: ",").map(String.init) : [$0]
    }
    let pairs = try items.map { item in
      guard let pair = Assignment<Double>(argument: item) else {
        throw usageError("--class-weights takes balanced or LABEL=NUMBER, not \(item.quoted())")
      }
      return pair
    }
    return ClassWeights(pairs.byKey())
  }
}
