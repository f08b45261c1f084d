/// A model's name on the hub, `owner/model`, with an optional `@revision`. It is safe in paths and URLs.
struct HubName: Equatable {
  let repository: String
  /// A branch, a tag, a commit, or a pull request such as `refs/pr/1`.
  let revision: String

  /// Who publishes the models whose names start so.
  private static let publishers = [
    (start: "bert-", owner: "google-bert"),
    (start: "distilbert-", owner: "distilbert"),
    (start: "distilroberta-", owner: "distilbert"),
    (start: "roberta-", owner: "FacebookAI"),
    (start: "xlm-roberta-", owner: "FacebookAI"),
    (start: "e5-", owner: "intfloat"),
    (start: "multilingual-e5-", owner: "intfloat"),
  ]

  /// Fails for what cannot be a name. A name with no owner gets the one that publishes such models.
  init?(_ text: String) {
    let halves = text.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false)
    let parts = halves.map { $0.split(separator: "/", omittingEmptySubsequences: false) }
    // The cache spells a slash as two dashes, so the hub allows none in a name.
    let hasTwoDashes = zip(halves[0], halves[0].dropFirst()).contains { $0 == "-" && $1 == "-" }
    guard parts[0].count <= 2, parts.joined().allSatisfy(\.isPlainName), !hasTwoDashes else { return nil }
    let owner = Self.publishers.first { text.hasPrefix($0.start) }?.owner ?? "sentence-transformers"
    repository = parts[0].count == 2 ? String(halves[0]) : "\(owner)/\(halves[0])"
    revision = halves.count == 2 ? String(halves[1]) : "main"
  }

  /// Whether the revision is a whole commit, which needs no looking up.
  var isPinned: Bool { revision.count == 40 && revision.allSatisfy("0123456789abcdef".contains) }
}
