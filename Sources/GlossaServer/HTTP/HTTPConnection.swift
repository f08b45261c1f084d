import CEvent
import GlossaWorkflows

/// Follows one of evhttp's connections through its requests. It is used only on the loop's thread.
///
/// libevent 2.1 does not count connections, times only the silence between two bytes, and words its own
/// refusals in HTML. Watching the connection's two buffers tells enough to make up for all three.
final class HTTPConnection: @unchecked Sendable {
  enum Phase { case idle, receiving, inHand, sending, closed }

  private(set) var phase = Phase.idle {
    didSet { phaseStart = .now }
  }
  private(set) var phaseStart = ContinuousClock.now

  let handle: OpaquePointer
  private let stream: OpaquePointer
  private unowned let server: HTTPServer
  private var watches: [(buffer: OpaquePointer?, entry: OpaquePointer?)] = []

  /// Fails if evhttp has already dropped the connection that reads and writes through `stream`.
  init?(stream: OpaquePointer, server: HTTPServer) {
    // evhttp has no call that gives a new connection, but makes it the argument of the stream's callbacks.
    var argument: UnsafeMutableRawPointer?
    bufferevent_getcb(stream, nil, nil, nil, &argument)
    guard let argument else { return nil }
    handle = OpaquePointer(argument)
    self.stream = stream
    self.server = server
    watch(bufferevent_get_input(stream)) { _, change, context in
      guard let change = change?.pointee, change.n_added > 0 else { return }
      object(at: context, as: HTTPConnection.self)?.didReceive(buffered: change.orig_size + change.n_added)
    }
    watch(bufferevent_get_output(stream)) { _, change, context in
      guard let change = change?.pointee, change.n_added > 0, change.orig_size == 0 else { return }
      object(at: context, as: HTTPConnection.self)?.didStartOutput()
    }
    evhttp_connection_set_closecb(
      handle, { object(at: $1, as: HTTPConnection.self)?.didClose() }, address(of: self))
  }

  /// Notes that a whole request has come. evhttp reads no other until it is answered.
  func takeRequest() { phase = .inHand }

  /// Notes that evhttp is about to be given the response to `request`.
  func willRespond(to request: OpaquePointer) {
    guard phase != .closed else { return }
    phase = .sending
    evhttp_request_set_on_complete_cb(
      request, { object(at: $1, as: HTTPConnection.self)?.didRespond() }, address(of: self))
  }

  /// Sends `error` in place of whatever evhttp would, and closes. A request in hand is answered instead.
  func refuse(_ error: HTTPError) {
    guard phase == .idle || phase == .receiving else { return }
    server.sendLast(HTTPResponse(error: error), on: bufferevent_getfd(stream))
    close()
  }

  func close() {
    guard phase != .closed else { return }
    bufferevent_disable(stream, Int16(EV_READ | EV_WRITE))
    evhttp_connection_free(handle)
  }

  private func watch(_ buffer: OpaquePointer?, _ callback: evbuffer_cb_func) {
    watches.append((buffer, evbuffer_add_cb(buffer, callback, address(of: self))))
  }

  private func didReceive(buffered count: Int) {
    if phase == .idle { phase = .receiving }
    // evhttp sets no limit on a chunk's first line, nor on what comes while it sends.
    guard count - 2 * ServerLimits.headerSize > server.limits.bodySize else { return }
    server.loop.post { [self] in phase == .sending ? close() : refuse(server.bodyTooLarge) }
  }

  /// Output that no route made is evhttp's own: a refusal, or "100 Continue".
  private func didStartOutput() {
    guard phase != .sending else { return }
    server.loop.post { [self] in
      guard phase != .closed else { return }
      let output = bufferevent_get_output(stream)
      let count = min(evbuffer_get_length(output), "HTTP/1.1 400".utf8.count)
      let start = UnsafeBufferPointer(start: evbuffer_pullup(output, count), count: count)
      guard let status = Int(String(decoding: start.suffix(3), as: UTF8.self)), status >= 400 else { return }
      refuse(status == HTTPStatus.contentTooLarge.rawValue ? server.bodyTooLarge : server.notHTTP)
    }
  }

  private func didRespond() {
    phase = evbuffer_get_length(bufferevent_get_input(stream)) > 0 ? .receiving : .idle
  }

  private func didClose() {
    phase = .closed
    for watch in watches { evbuffer_remove_cb_entry(watch.buffer, watch.entry) }
    server.forget(self)
  }
}
