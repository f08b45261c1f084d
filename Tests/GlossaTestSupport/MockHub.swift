import Glossa
import GlossaPretrained

/// A model hub on a loopback port, which serves one model named `acme/tiny` as Hugging Face's would.
package struct MockHub: Sendable {
  package typealias Request = LoopbackServer.Request
  package typealias Reply = LoopbackServer.Reply

  package static let commit = String(repeating: "c0", count: 20)

  package struct State {
    package var requests: [Request] = []
    /// Answers in the hub's place, unless it returns nil. `count` is that of earlier requests like this one.
    package var interference: @Sendable (Request, _ count: Int) -> Reply? = { _, _ in nil }
    /// Where a request for the weights is sent on to.
    package var storage = "/storage"
  }

  package let state: Locked<State>
  package let endpoint: String

  /// Serves `files` while `body` runs.
  package static func serving<Result>(
    _ files: [String: [UInt8]] = TinyEncoder().files, _ body: (MockHub) throws -> Result
  ) throws -> Result {
    let state = Locked(State())
    return try LoopbackServer.serving { request in
      state.withLock { state in
        let count = state.requests.count { $0.method == request.method && $0.path == request.path }
        state.requests.append(request)
        return state.interference(request, count) ?? reply(to: request, files: files, storage: state.storage)
      }
    } while: {
      try body(MockHub(state: state, endpoint: $0))
    }
  }

  /// The variables that point a client at this hub and at a cache in `folder`.
  package func environment(cachingIn folder: TemporaryFolder) -> [String: String] {
    ["HF_ENDPOINT": endpoint, "HF_HOME": folder.url.path]
  }

  /// The requests so far whose paths end so.
  package func requests(for ending: String = "") -> [Request] {
    state.withLock { $0.requests.filter { $0.path.hasSuffix(ending) } }
  }

  /// Has `reply` answer for the paths that end so.
  package func interfere(with ending: String, _ reply: @escaping @Sendable (Request, _ count: Int) -> Reply?)
  {
    state.withLock { $0.interference = { $0.path.hasSuffix(ending) ? reply($0, $1) : nil } }
  }

  package static func etag(of bytes: [UInt8]) -> String {
    var hasher = SHA256()
    hasher.add(bytes[...])
    return hasher.hexadecimalDigest
  }

  /// The answer of a store of large files, which honours a range.
  package static func reply(to request: Request, storing body: [UInt8], isCutShort: Bool = false) -> Reply {
    guard let start = request.header("Range").flatMap({ Int($0.filter(\.isNumber)) }) else {
      return Reply(body: body, isCutShort: isCutShort)
    }
    let range = "Content-Range: bytes \(start)-\(body.count - 1)/\(body.count)"
    return Reply(206, [range], body: Array(body[start...]), isCutShort: isCutShort)
  }

  private static func reply(to request: Request, files: [String: [UInt8]], storage: String) -> Reply {
    if request.path == "/storage" { return reply(to: request, storing: files["model.safetensors"] ?? []) }
    let parts = request.path.split(separator: "/", maxSplits: 4).map(String.init)
    guard parts.count == 5, parts.starts(with: ["acme", "tiny", "resolve"]) else {
      return Reply(401, ["X-Error-Code: RepoNotFound"])
    }
    guard ["main", "refs%2Fpr%2F1", commit].contains(parts[3]) else {
      return Reply(404, ["X-Error-Code: RevisionNotFound"])
    }
    let origin = "X-Repo-Commit: \(commit)"
    guard let body = files[parts[4]] else { return Reply(404, [origin, "X-Error-Code: EntryNotFound"]) }
    let tag = "ETag: \"\(etag(of: body))\""
    guard parts[4] == "model.safetensors" else { return Reply(200, [origin, tag], body: body) }
    return Reply(302, [origin, "X-Linked-\(tag)", "X-Linked-Size: \(body.count)", "Location: \(storage)"])
  }
}
