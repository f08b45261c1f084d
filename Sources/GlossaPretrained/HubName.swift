/// A model's name on the hub, `owner/model`, with an optional `@revision`. It is safe in paths and URLs.
struct HubName: Equatable {
  let repository: String
  /// A branch, a tag or a commit.
  let revision: String

  /// Fails for what cannot be a name. A name with no owner gets the one that publishes such models.
  init?(_ text: String) {
    let halves = text.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false)
    let parts = halves[0].split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count <= 2, (parts + halves.dropFirst()).allSatisfy(Self.isPlain) else { return nil }
    let owner =
      parts.count == 2
      ? ""
      : text.hasPrefix("bert-")
        ? "google-bert/" : text.hasPrefix("distilbert-") ? "distilbert/" : "sentence-transformers/"
    repository = owner + halves[0]
    revision = halves.count == 2 ? String(halves[1]) : "main"
  }

  /// Whether `part` is one harmless component of a path.
  static func isPlain(_ part: some StringProtocol) -> Bool {
    (1...128).contains(part.count) && part.first != "."
      && part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }
  }
}
