import Glossa

/// Single HTTP requests, made by the `curl` program: FoundationNetworking cannot be linked statically.
///
/// `curl` follows no redirection, and honours the usual variables for proxies and certificates. It reads the
/// address and the headers from its standard input, since either may hold a secret.
struct Curl {
  struct Request {
    var url: URL
    /// Whether to ask for the headers alone.
    var isHead = false
    var headers: [String] = []
  }

  /// The head of a server's answer.
  struct Response {
    let status: Int
    /// Keyed by lowercase name.
    private(set) var headers: [String: String] = [:]

    init(head: [UInt8]) {
      let lines = String(decoding: head, as: UTF8.self).split(whereSeparator: \.isNewline)
      status = lines.first?.split(separator: " ").dropFirst().first.flatMap { Int($0) } ?? 0
      for line in lines.dropFirst() {
        guard let colon = line.firstIndex(of: ":") else { continue }
        headers[line[..<colon].lowercased()] = String(line[colon...].dropFirst().trimmed)
      }
    }
  }

  /// Hears the next bytes of an answer's body.
  typealias Receiver = (Response, ArraySlice<UInt8>) throws -> Void

  let environment: [String: String]
  let monitor: ProgressMonitor

  private static let arguments = [
    "curl", "--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https", "--include",
    "--suppress-connect-headers", "--connect-timeout", "15", "--speed-limit", "1", "--speed-time", "60",
    "--user-agent", "glossa", "--config", "-",
  ]

  func send(_ request: Request, receive: Receiver) throws -> Response {
    let process: ChildProcess
    do {
      process = try ChildProcess(Self.arguments, environment: environment, input: Self.config(for: request))
    } catch {
      throw RequestFailure("curl cannot be started; is it installed?")
    }
    var head: [UInt8] = []
    var response: Response?
    while var bytes = process.readOutput() {
      try monitor.checkCancellation()
      while response == nil, let byte = bytes.popFirst() {
        if byte != 0x0D { head.append(byte) }
        guard head.suffix(2) == [0x0A, 0x0A] else { continue }
        // An answer of 100 to 199 only announces the real one.
        let answer = Response(head: head)
        if answer.status >= 200 { response = answer }
        head = []
      }
      if let response, !bytes.isEmpty { try receive(response, bytes) }
    }
    let (succeeded, errors) = process.finish()
    guard succeeded, let response else { throw Self.failure(reported: errors) }
    return response
  }

  private static func config(for request: Request) -> String {
    func line(_ option: String, _ value: String) -> String {
      let escaped = value.filter { !$0.isNewline }.map { "\"\\".contains($0) ? "\\\($0)" : "\($0)" }
      return "\(option) = \"\(escaped.joined())\"\n"
    }
    let headers = request.headers.map { line("header", $0) }.joined()
    return line("url", request.url.absoluteString) + headers + (request.isHead ? "head\n" : "")
  }

  /// Reads a message such as "curl: (18) transfer closed".
  private static func failure(reported errors: String) -> RequestFailure {
    let message = errors.split(whereSeparator: \.isNewline).first ?? "curl failed"
    switch Int(message.drop { !$0.isNumber }.prefix(while: \.isNumber)) ?? 0 {
    case 5, 6, 7, 28: return RequestFailure(String(message), cause: .silence)
    case 16, 18, 35, 52, 55, 56, 92: return RequestFailure(String(message), cause: .passing)
    default: return RequestFailure(String(message))
    }
  }
}

/// A request that brought no answer of use. It says nothing of whether the file exists.
struct RequestFailure: Error {
  enum Cause {
    /// Trying again would change nothing.
    case lasting
    /// A broken connection or a busy server.
    case passing
    /// The server could not be found or reached, as on a machine with no network.
    case silence
  }

  let reason: String
  let cause: Cause
  /// The seconds that the server asks its clients to wait.
  let retryAfter: Int?

  init(_ reason: String, cause: Cause = .lasting, retryAfter: Int? = nil) {
    self.reason = reason
    self.cause = cause
    self.retryAfter = retryAfter
  }

  /// The failure of a request that got an unexpected status.
  init(_ response: Curl.Response) {
    self.init(
      "the server answered with status \(response.status)",
      cause: [408, 429, 500, 502, 503, 504].contains(response.status) ? .passing : .lasting,
      retryAfter: response.headers["retry-after"].flatMap { Int($0) })
  }
}
