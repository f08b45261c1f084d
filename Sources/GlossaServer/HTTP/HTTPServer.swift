import CEvent
import GlossaWorkflows

/// Serves HTTP/1.1 through libevent's evhttp, on the one thread that calls ``run(_:stoppingOn:didStart:)``.
///
/// Only ``stop()`` may be called from another. The process must ignore SIGPIPE.
package final class HTTPServer: @unchecked Sendable {
  package let address: ListeningAddress
  let limits: ServerLimits
  let loop: EventLoop

  private let http: OpaquePointer
  private var listener: OpaquePointer?
  private var isStopping = false
  private var service: (any HTTPService)?
  private var connections: [OpaquePointer: HTTPConnection] = [:]
  private let lingering: LingeringSockets

  private static let sweepMilliseconds = 100

  /// Starts to listen. Port 0 takes a free one.
  package init(host: String, port: UInt16, limits: ServerLimits = ServerLimits()) throws {
    try Self.allowOpenFiles(for: limits.connectionCount)
    self.limits = limits
    loop = try EventLoop()
    lingering = LingeringSockets(on: loop)
    // libevent would print, and its failures are reported here.
    event_set_log_callback { _, _ in }
    guard let http = evhttp_new(loop.base) else { throw GlossaError.cannot("start", "the server") }
    self.http = http
    errno = 0
    guard let listener = evhttp_bind_socket_with_handle(http, host, port) else {
      let error = Self.cannotListen(host: host, port: port, code: errno)
      evhttp_free(http)
      throw error
    }
    self.listener = listener
    let socket = evhttp_bound_socket_get_fd(listener)
    address = try ListeningAddress(of: socket)
    // evhttp's own backlog of 128 would drop a burst of clients. Connections inherit the option.
    listen(socket, SOMAXCONN)
    var isOn: Int32 = 1
    setsockopt(socket, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, socklen_t(MemoryLayout<Int32>.size))
    evhttp_set_max_body_size(http, limits.bodySize)
    evhttp_set_max_headers_size(http, ServerLimits.headerSize)
    evhttp_set_allowed_methods(http, .max)
  }

  deinit { evhttp_free(http) }

  /// Answers requests until ``stop()`` or one of `signals`, and then until those in hand are answered.
  ///
  /// - Parameters:
  ///   - service: The routes.
  ///   - signals: A second one ends the wait.
  ///   - didStart: Is called once those signals are heard.
  package func run(
    _ service: any HTTPService, stoppingOn signals: [Int32] = [], didStart: () throws -> Void
  ) rethrows {
    self.service = service
    let context = GlossaServer.address(of: self)
    evhttp_set_bevcb(http, { object(at: $1, as: HTTPServer.self)?.makeStream() }, context)
    evhttp_set_gencb(http, { object(at: $1, as: HTTPServer.self)?.receive($0) }, context)
    var events = [Event(everyMilliseconds: Self.sweepMilliseconds, on: loop) { self.sweep() }]
    for number in signals {
      events.append(Event(signal: number, on: loop) { self.isStopping ? self.loop.stop() : self.stop() })
    }
    try didStart()
    withExtendedLifetime(events) { loop.run() }
    for connection in Array(connections.values) { connection.close() }
  }

  /// Takes no more connections, and ends the run when those that are open have had their answers.
  package func stop() {
    loop.post { [weak self] in self?.isStopping = true }
  }

  /// Writes a short response straight to a socket that is about to be closed.
  func sendLast(_ response: HTTPResponse, on socket: Int32) {
    service?.noteRefusal(response.status)
    _ = response.closingBytes.withUnsafeBytes { writeAll($0, to: socket) }
    lingering.add(socket)
  }

  func forget(_ connection: HTTPConnection) { connections[connection.handle] = nil }

  /// Makes the stream of a new connection, which evhttp finishes setting up after this returns.
  private func makeStream() -> OpaquePointer? {
    let options = Int32(BEV_OPT_CLOSE_ON_FREE.rawValue)
    guard let made = bufferevent_socket_new(loop.base, -1, options) else { return nil }
    nonisolated(unsafe) let stream = made
    bufferevent_incref(stream)
    loop.post { [unowned self] in
      defer { bufferevent_decref(stream) }
      guard let connection = HTTPConnection(stream: stream, server: self) else { return }
      connections[connection.handle] = connection
      if connections.count > limits.connectionCount { connection.refuse(tooManyConnections) }
    }
    return stream
  }

  private func receive(_ received: OpaquePointer?) {
    guard let received, let service else { return }
    nonisolated(unsafe) let handle = received
    let connection = evhttp_request_get_connection(handle).flatMap { connections[$0] }
    connection?.takeRequest()
    var request = HTTPRequest(handle)
    request.isLate = isStopping
    request.holdsUpOthers = loop.hasMoreToDo
    service.respond(to: request) { [self] response in
      if loop.isCurrent { return send(response, to: handle, on: connection) }
      loop.post { [unowned self] in send(response, to: handle, on: connection) }
    }
  }

  /// evhttp keeps a request until it is answered, even if its client has gone.
  private func send(_ response: HTTPResponse, to request: OpaquePointer, on connection: HTTPConnection?) {
    let headers = evhttp_request_get_output_headers(request)
    evhttp_add_header(headers, "Content-Type", response.type)
    evhttp_add_header(headers, "Content-Length", String(response.body.count))
    evhttp_add_header(headers, "Cache-Control", "no-store")
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff")
    for (name, value) in response.headers { evhttp_add_header(headers, name, value) }
    if isStopping { evhttp_add_header(headers, "Connection", "close") }
    if evhttp_request_get_command(request) != EVHTTP_REQ_HEAD {
      evbuffer_add(evhttp_request_get_output_buffer(request), response.body, response.body.count)
    }
    connection?.willRespond(to: request)
    evhttp_send_reply(request, Int32(response.status.rawValue), nil, nil)
  }

  /// Closes the connections that have been too long in one phase.
  private func sweep() {
    let now = ContinuousClock.now
    let patience = Duration.seconds(limits.idleSeconds)
    // A client that has just connected or been answered may have a request on its way.
    let idlePatience = isStopping ? .milliseconds(2 * Self.sweepMilliseconds) : patience
    for connection in Array(connections.values) {
      let age = now - connection.phaseStart
      switch connection.phase {
      case .idle where age > idlePatience, .sending where age > patience: connection.close()
      case .receiving where age > patience: connection.refuse(tooSlow)
      default: break
      }
    }
    lingering.closeOverdue()
    guard isStopping else { return }
    // Only now, so that clients who were waiting to be accepted when the signal came are served too.
    if let listener { evhttp_del_accept_socket(http, listener) }
    listener = nil
    if connections.isEmpty { loop.stop() }
  }
}
