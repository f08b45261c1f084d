import Dispatch
import Glossa

/// A model hub on a loopback port, which serves one model named `acme/tiny` as Hugging Face's would.
package final class MockHub: Sendable {
  package static let commit = String(repeating: "c0", count: 20)

  package struct State {
    /// Each request's method and path.
    package var requests: [String] = []
    /// Whether to hang up halfway through the weights.
    package var cutsWeightsShort = false
    fileprivate var isStopped = false
  }

  package let state = Locked(State())
  package let endpoint: String
  private let files: [String: [UInt8]]
  private let listener: Int32
  private let finished = DispatchSemaphore(value: 0)

  /// Serves `files` while `body` runs.
  package static func serving<Result>(
    _ files: [String: [UInt8]] = TinyEncoder().files, _ body: (MockHub) throws -> Result
  ) throws -> Result {
    let hub = try MockHub(files: files)
    DispatchQueue(label: "hub").async { hub.serve() }
    defer {
      hub.state.withLock { $0.isStopped = true }
      hub.finished.wait()
    }
    return try body(hub)
  }

  /// The variables that point a client at this hub and at a cache in `folder`.
  package func environment(cachingIn folder: TemporaryFolder) -> [String: String] {
    ["HF_ENDPOINT": endpoint, "HF_HOME": folder.url.path]
  }

  private init(files: [String: [UInt8]]) throws {
    #if os(Linux)
      let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    #else
      let listener = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, size) == 0 && listen(listener, 8) == 0 && getsockname(listener, $0, &size) == 0
      }
    }
    guard isListening else { throw GlossaError.cannot("open", "a loopback port") }
    self.files = files
    self.listener = listener
    endpoint = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
  }

  private func serve() {
    while !state.withLock({ $0.isStopped }) {
      var waiting = pollfd(fd: listener, events: Int16(POLLIN), revents: 0)
      guard poll(&waiting, 1, 10) > 0 else { continue }
      let connection = accept(listener, nil, nil)
      var request = [UInt8](repeating: 0, count: 4096)
      let count = read(connection, &request, request.count)
      let words = String(decoding: request[..<max(0, count)], as: UTF8.self).split(separator: " ")
      if words.count > 1 {
        let response = answer(method: words[0], path: words[1])
        send(connection, response, response.count, Int32(MSG_NOSIGNAL))
      }
      shutdown(connection, Int32(SHUT_RDWR))
      close(connection)
    }
    close(listener)
    finished.signal()
  }

  private func answer(method: Substring, path: Substring) -> [UInt8] {
    state.withLock { $0.requests.append("\(method) \(path)") }
    func reply(_ status: Int, _ headers: [String] = [], body: [UInt8] = [], cut: Bool = false) -> [UInt8] {
      let lines = ["HTTP/1.1 \(status) X", "Connection: close", "Content-Length: \(body.count)"] + headers
      let sent = method == "HEAD" ? 0 : cut ? body.count / 2 : body.count
      return Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8) + body.prefix(sent)
    }
    if path == "/storage" {
      return reply(200, body: files["model.safetensors"] ?? [], cut: state.withLock { $0.cutsWeightsShort })
    }
    guard path.hasPrefix("/acme/tiny/resolve/") else { return reply(401) }
    let parts = path.split(separator: "/", maxSplits: 4).map(String.init)
    guard ["main", Self.commit].contains(parts[3]), let body = files[parts[4]] else { return reply(404) }
    var hasher = ContentHasher()
    body.withUnsafeBytes { hasher.combine(bytes: $0) }
    let (commit, etag) = ("X-Repo-Commit: \(Self.commit)", "ETag: \"\(hasher.fingerprint)\"")
    return parts[4] == "model.safetensors"
      ? reply(302, [commit, "X-Linked-" + etag, "X-Linked-Size: \(body.count)", "Location: /storage"])
      : reply(200, [commit, etag], body: body)
  }
}
