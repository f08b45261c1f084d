import Glossa

/// A model hub on a loopback port, which serves one model named `acme/tiny` as Hugging Face's would.
package struct MockHub: Sendable {
  package static let commit = String(repeating: "c0", count: 20)

  package struct State {
    /// Each request's method and path.
    package var requests: [String] = []
    /// Whether to hang up halfway through the weights.
    package var cutsWeightsShort = false
  }

  package let state: Locked<State>
  package let endpoint: String

  /// Serves `files` while `body` runs.
  package static func serving<Result>(
    _ files: [String: [UInt8]] = TinyEncoder().files, _ body: (MockHub) throws -> Result
  ) throws -> Result {
    let state = Locked(State())
    return try LoopbackServer.serving { method, path in
      state.withLock { state in
        state.requests.append("\(method) \(path)")
        return reply(to: path, files: files, cutsWeightsShort: state.cutsWeightsShort)
      }
    } while: {
      try body(MockHub(state: state, endpoint: $0))
    }
  }

  /// The variables that point a client at this hub and at a cache in `folder`.
  package func environment(cachingIn folder: TemporaryFolder) -> [String: String] {
    ["HF_ENDPOINT": endpoint, "HF_HOME": folder.url.path]
  }

  private static func reply(to path: Substring, files: [String: [UInt8]], cutsWeightsShort: Bool)
    -> LoopbackServer.Reply
  {
    if path == "/storage" {
      return .init(body: files["model.safetensors"] ?? [], isCutShort: cutsWeightsShort)
    }
    guard path.hasPrefix("/acme/tiny/resolve/") else { return .init(401) }
    let parts = path.split(separator: "/", maxSplits: 4).map(String.init)
    guard ["main", Self.commit].contains(parts[3]), let body = files[parts[4]] else { return .init(404) }
    var hasher = ContentHasher()
    body.withUnsafeBytes { hasher.combine(bytes: $0) }
    let (commit, etag) = ("X-Repo-Commit: \(Self.commit)", "ETag: \"\(hasher.fingerprint)\"")
    return parts[4] == "model.safetensors"
      ? .init(302, [commit, "X-Linked-" + etag, "X-Linked-Size: \(body.count)", "Location: /storage"])
      : .init(200, [commit, etag], body: body)
  }
}
