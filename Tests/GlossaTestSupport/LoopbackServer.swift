import Dispatch
import Glossa

/// An HTTP server on a loopback port, which answers one request at a time.
package final class LoopbackServer: Sendable {
  package struct Request: Sendable {
    package let method: Substring
    package let path: Substring
    private let lines: [Substring]

    fileprivate init?(_ text: String) {
      lines = text.split(whereSeparator: \.isNewline)
      guard let words = lines.first?.split(separator: " "), words.count > 1 else { return nil }
      method = words[0]
      path = words[1]
    }

    package func header(_ name: String) -> Substring? {
      lines.first { $0.hasPrefix(name + ": ") }?.dropFirst(name.count + 2)
    }
  }

  package struct Reply: Sendable {
    let status: Int
    let headers: [String]
    let body: [UInt8]
    /// Whether to hang up halfway through the body.
    let isCutShort: Bool

    package init(_ status: Int = 200, _ headers: [String] = [], body: [UInt8] = [], isCutShort: Bool = false)
    {
      (self.status, self.headers, self.body, self.isCutShort) = (status, headers, body, isCutShort)
    }
  }

  package typealias Handler = @Sendable (Request) -> Reply

  private let endpoint: String
  private let listener: Int32
  private let isStopped = Locked(false)
  private let finished = DispatchSemaphore(value: 0)

  /// Answers requests while `body` runs with the server's address.
  package static func serving<Result>(
    _ handler: @escaping Handler, while body: (_ endpoint: String) throws -> Result
  ) throws -> Result {
    let server = try LoopbackServer()
    DispatchQueue(label: "server").async { server.serve(handler) }
    defer {
      server.isStopped.withLock { $0 = true }
      server.finished.wait()
    }
    return try body(server.endpoint)
  }

  private init() throws {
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
    self.listener = listener
    endpoint = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
  }

  private func serve(_ handler: Handler) {
    while !isStopped.withLock({ $0 }) {
      var waiting = pollfd(fd: listener, events: Int16(POLLIN), revents: 0)
      guard poll(&waiting, 1, 10) > 0 else { continue }
      let connection = accept(listener, nil, nil)
      var bytes = [UInt8](repeating: 0, count: 4096)
      let count = read(connection, &bytes, bytes.count)
      if let request = Request(String(decoding: bytes[..<max(0, count)], as: UTF8.self)) {
        let reply = handler(request)
        let length = reply.body.count
        let lines =
          ["HTTP/1.1 \(reply.status) X", "Connection: close", "Content-Length: \(length)"] + reply.headers
        let sent = request.method == "HEAD" ? 0 : reply.isCutShort ? length / 2 : length
        let response = Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8) + reply.body.prefix(sent)
        send(connection, response, response.count, Int32(MSG_NOSIGNAL))
      }
      shutdown(connection, Int32(SHUT_RDWR))
      close(connection)
    }
    close(listener)
    finished.signal()
  }
}
