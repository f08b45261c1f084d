/// The routes of a server.
package protocol HTTPService: Sendable {
  typealias Reply = @Sendable (HTTPResponse) -> Void

  /// Calls `reply` once: at once, or later from any thread. Every other client waits until this returns.
  func respond(to request: HTTPRequest, reply: @escaping Reply)

  /// Hears of a client that was turned away before any route saw its request.
  func noteRefusal(_ status: HTTPStatus)
}

extension HTTPService {
  package func noteRefusal(_ status: HTTPStatus) {}
}

/// What one client may take of a server.
package struct ServerLimits: Sendable {
  /// The most bytes in a request's body.
  package var bodySize = 1_000_000
  /// The most connections that are open at once.
  package var connectionCount = 1000
  /// How long a connection may be idle, take to send a request, or take to read a response.
  package var idleSeconds = 30.0

  /// The most bytes in a request's first line and headers.
  static let headerSize = 32_000

  package init() {}
}
