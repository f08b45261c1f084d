import Glossa

/// Requests to a hub, which follow redirections, carry the user's token, and are tried again.
///
/// The token goes only to the scheme, host and port of the hub's address. Once a redirection has left
/// those, it is not sent again, wherever the next one leads.
final class HubConnection {
  let monitor: ProgressMonitor
  /// Whether the hub turned the token down, after which requests go without it.
  private(set) var wasTokenRefused = false

  private let settings: HubSettings
  private var hasAnswered = false

  private static let mostTries = 5
  private static let mostRedirections = 10
  private static let longestPause = 60.0

  init(settings: HubSettings, monitor: ProgressMonitor) {
    self.settings = settings
    self.monitor = monitor
  }

  /// The answers to a HEAD request for `path`: one for each redirection that was followed, then the last.
  func head(_ path: String) throws -> [Curl.Response] {
    try retrying {
      let responses = try follow(path, isHead: true, headers: []) { _, _ in }
      if let failure = responses.last.map(RequestFailure.init), failure.cause == .passing { throw failure }
      return responses
    }
  }

  /// Passes each byte at `path` to `receive` once, in order. A broken transfer goes on where it stopped.
  func download(_ path: String, receive: (ArraySlice<UInt8>) throws -> Void) throws {
    var received = 0
    try retrying(progress: { received }) {
      // Where the next bytes of this answer stand in the file. A server may ignore the range.
      var position: Int?
      let range = received > 0 ? ["Range: bytes=\(received)-"] : []
      let responses = try follow(path, isHead: false, headers: range) { response, bytes in
        guard [200, 206].contains(response.status) else { return }
        guard let start = position ?? Self.firstPosition(of: response), start <= received else {
          throw RequestFailure("the server sent another part of the file than was asked for")
        }
        position = start + bytes.count
        let fresh = bytes.dropFirst(received - start)
        received += fresh.count
        try receive(fresh)
      }
      if let last = responses.last, ![200, 206].contains(last.status) { throw RequestFailure(last) }
    }
  }

  private static func firstPosition(of response: Curl.Response) -> Int? {
    guard response.status == 206 else { return 0 }
    return response.headers["content-range"].flatMap {
      Int($0.drop { !$0.isNumber }.prefix(while: \.isNumber))
    }
  }

  private func follow(_ path: String, isHead: Bool, headers: [String], receive: Curl.Receiver) throws
    -> [Curl.Response]
  {
    if let variable = settings.offlineVariable { throw RequestFailure("\(variable) is set") }
    guard let hub = URL(string: settings.endpoint + path) else {
      throw RequestFailure("HF_ENDPOINT is no address")
    }
    let curl = Curl(environment: settings.environment, monitor: monitor)
    var token = wasTokenRefused ? nil : settings.token
    var url = hub
    var responses: [Curl.Response] = []
    while responses.count <= Self.mostRedirections {
      if (url.scheme, url.host, url.port ?? 0) != (hub.scheme, hub.host, hub.port ?? 0) { token = nil }
      let credentials = token.map { ["Authorization: Bearer \($0)"] } ?? []
      let request = Curl.Request(url: url, isHead: isHead, headers: headers + credentials)
      let response = try curl.send(request, receive: receive)
      hasAnswered = true
      if response.status == 401, token != nil {
        // A token that has expired should not stand in the way of a public model.
        wasTokenRefused = true
        token = nil
        continue
      }
      responses.append(response)
      // A large file is described by the answer that redirects to it.
      let describesFile = isHead && response.headers["x-linked-etag"] != nil
      guard (300..<400).contains(response.status), !describesFile,
        let target = response.headers["location"].flatMap({ URL(string: $0, relativeTo: url) })
      else { return responses }
      url = target.absoluteURL
    }
    throw RequestFailure("the server redirects without end")
  }

  /// Calls `attempt` until it succeeds, or has failed five times with no change in `progress`.
  private func retrying<Value>(progress: () -> Int = { 0 }, _ attempt: () throws -> Value) throws -> Value {
    var failureCount = 0
    while true {
      let before = progress()
      do {
        return try attempt()
      } catch let failure as RequestFailure {
        failureCount = progress() > before ? 1 : failureCount + 1
        let backoff = settings.firstPause * Double(1 << (failureCount - 1))
        let pause = max(backoff, Double(failure.retryAfter ?? 0))
        // A machine with no network should hear so at once.
        let mayPass = failure.cause == .passing || (failure.cause == .silence && hasAnswered)
        guard mayPass, failureCount < Self.mostTries, pause <= Self.longestPause else { throw failure }
        try monitor.pause(seconds: pause)
      }
    }
  }
}
