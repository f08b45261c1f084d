import Dispatch
import GlossaServer
import GlossaWorkflows

/// A server on a free port of this machine, which runs on another thread while this object lives.
final class RunningServer: Sendable {
  let server: HTTPServer
  private let running = DispatchGroup()

  init(limits: ServerLimits = ServerLimits(), _ makeService: (ListeningAddress) throws -> any HTTPService)
    throws
  {
    signal(SIGPIPE, SIG_IGN)
    let server = try HTTPServer(host: "127.0.0.1", port: 0, limits: limits)
    let service = try makeService(server.address)
    self.server = server
    DispatchQueue(label: "server").async(group: running) { server.run(service) {} }
  }

  deinit {
    server.stop()
    running.wait()
  }

  func connect() throws -> Client { try Client(port: server.address.port) }
}

/// One connection, on which a test sends whatever bytes it likes.
final class Client {
  struct Response {
    let status: Int
    let head: String
    let body: String

    var json: JSONValue { get throws { try JSONValue(parsing: body) } }
    var error: String { (try? json["error"]?.string) ?? "" }
  }

  private let descriptor: Int32
  private let port: Int
  private var unread: [UInt8] = []

  init(port: Int) throws {
    self.port = port
    #if os(Linux)
      descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var patience = timeval(tv_sec: 60, tv_usec: 0)
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    address.sin_port = UInt16(port).bigEndian
    let status = withUnsafePointer(to: address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        connect(descriptor, $0, socklen_t(MemoryLayout<sockaddr_in>.size))
      }
    }
    guard status == 0 else { throw GlossaError.cannot("reach", "the server") }
  }

  deinit { close(descriptor) }

  func send(_ bytes: some Sequence<UInt8>) {
    _ = Array(bytes).withUnsafeBytes { writeAll($0, to: descriptor) }
  }

  /// Sends a POST if there is a body, and else a GET.
  func send(_ path: String, _ body: String? = nil, headers: [String: String] = [:]) {
    let defaults = ["Host": "127.0.0.1:\(port)", "Content-Length": "\(body?.utf8.count ?? 0)"]
    let fields = defaults.merging(headers) { $1 }.map { "\($0): \($1)\r\n" }.joined()
    send("\(body == nil ? "GET" : "POST") \(path) HTTP/1.1\r\n\(fields)\r\n\(body ?? "")".utf8)
  }

  func ask(_ path: String, _ body: String? = nil, headers: [String: String] = [:]) throws -> Response {
    send(path, body, headers: headers)
    return try response()
  }

  func response(hasBody: Bool = true) throws -> Response {
    let blankLine = Array("\r\n\r\n".utf8)
    while unread.firstRange(of: blankLine) == nil { try receive() }
    let start = unread.firstRange(of: blankLine)?.upperBound ?? 0
    let head = String(decoding: unread[..<start], as: UTF8.self)
    let length = head.firstMatch(of: /Content-Length: (\d+)/).flatMap { Int($0.1) } ?? 0
    let end = start + (hasBody ? length : 0)
    while unread.count < end { try receive() }
    defer { unread.removeFirst(end) }
    let status = Int(head.dropFirst("HTTP/1.1 ".count).prefix(3)) ?? 0
    return Response(status: status, head: head, body: String(decoding: unread[start..<end], as: UTF8.self))
  }

  /// Waits for the server to close the connection, and tells whether it did so with nothing more to say.
  var isClosedQuietly: Bool {
    var byte: UInt8 = 0
    return unread.isEmpty && read(descriptor, &byte, 1) == 0
  }

  private func receive() throws {
    var bytes = [UInt8](repeating: 0, count: 1 << 16)
    let count = read(descriptor, &bytes, bytes.count)
    guard count > 0 else { throw GlossaError.cannot("read", "the response") }
    unread += bytes[..<count]
  }
}
