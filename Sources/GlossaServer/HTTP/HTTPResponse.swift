import GlossaWorkflows

/// The statuses that the servers give.
package enum HTTPStatus: Int, Sendable {
  case ok = 200
  case badRequest = 400
  case unauthorized = 401
  case forbidden = 403
  case notFound = 404
  case methodNotAllowed = 405
  case requestTimeout = 408
  case conflict = 409
  case contentTooLarge = 413
  case internalServerError = 500
  case serviceUnavailable = 503
  case insufficientStorage = 507

  /// "Not Found".
  var reason: String {
    guard self != .ok else { return "OK" }
    let words = String(describing: self).map { $0.isUppercase ? " \($0)" : "\($0)" }.joined()
    return words.prefix(1).uppercased() + words.dropFirst()
  }
}

/// A whole response.
package struct HTTPResponse: Sendable {
  package var status = HTTPStatus.ok
  package var body: [UInt8]
  /// The media type of the body.
  package var type: String
  package var headers: [String: String] = [:]

  package init(body: [UInt8], type: String = "application/json") {
    self.body = body
    self.type = type
  }

  package init(json: JSONValue) { self.init(body: json.bytes() + [UInt8(ascii: "\n")]) }

  /// `{"error": "…"}`, with the status that suits the error.
  init(error: any Error) {
    let refusal = error as? HTTPError ?? HTTPError(error)
    self.init(json: ["error": .string(refusal.message)])
    status = refusal.status
    headers = refusal.headers
  }

  /// The response as it is sent on a connection that then closes.
  var closingBytes: [UInt8] {
    let fields = ["Content-Type: \(type)", "Content-Length: \(body.count)", "Connection: close"]
    let lines = ["HTTP/1.1 \(status.rawValue) \(status.reason)"] + fields + headers.map { "\($0): \($1)" }
    return Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8) + body
  }
}

/// Why a request is refused.
struct HTTPError: Error {
  let status: HTTPStatus
  /// What is wrong and what to do about it, in whole sentences.
  let message: String
  let headers: [String: String]

  init(_ status: HTTPStatus, _ message: String, headers: [String: String] = [:]) {
    self.status = status
    self.message = message
    self.headers = headers
  }

  /// A workflow's error, with its settings spelled as the keys of a request.
  init(_ error: any Error) {
    guard let error = error as? GlossaError else {
      self.init(.internalServerError, "\(error)")
      return
    }
    let keys = ["explains": "explain", "isPretokenized": "pretokenized"]
    let message = error.message.spelled { setting, _ in "\"\(keys[setting] ?? setting)\"" }
    self.init(error.kind == .system ? .insufficientStorage : .badRequest, message)
  }

  /// A refusal that a client may retry in a moment.
  static func busy(_ message: String) -> HTTPError {
    HTTPError(.serviceUnavailable, message, headers: ["Retry-After": "1"])
  }
}
