import CEvent
import GlossaWorkflows

/// A whole request, with those of its headers that some route reads.
package struct HTTPRequest: Sendable {
  package enum Method: String, Sendable {
    case get = "GET"
    case post = "POST"
    case other = "OTHER"
  }

  /// A HEAD request is answered as a GET, and the server leaves out the body.
  package var method: Method
  /// The path, with its escapes decoded.
  package var path: String
  package var query: [String: String] = [:]
  package var host: String?
  package var origin: String?
  package var authorization: String?
  package var body: [UInt8]
  /// Whether it came after the server was asked to stop.
  package var isLate = false
  /// Whether other clients wait for the thread that it came on.
  package var holdsUpOthers = false

  package init(_ method: Method, _ path: String, body: [UInt8] = []) {
    self.method = method
    self.path = path
    self.body = body
  }

  /// Copies what evhttp has parsed.
  init(_ handle: OpaquePointer) {
    switch evhttp_request_get_command(handle) {
    case EVHTTP_REQ_GET, EVHTTP_REQ_HEAD: method = .get
    case EVHTTP_REQ_POST: method = .post
    default: method = .other
    }
    let address = evhttp_request_get_evhttp_uri(handle)
    path = evhttp_uri_get_path(address).map(Self.decoded) ?? "/"
    query = evhttp_uri_get_query(address).map(Self.parameters) ?? [:]

    let headers = evhttp_request_get_input_headers(handle)
    host = evhttp_find_header(headers, "Host").map { String(cString: $0) }
    origin = evhttp_find_header(headers, "Origin").map { String(cString: $0) }
    authorization = evhttp_find_header(headers, "Authorization").map { String(cString: $0) }

    let input = evhttp_request_get_input_buffer(handle)
    let count = evbuffer_get_length(input)
    body = [UInt8](unsafeUninitializedCapacity: count) { bytes, filled in
      filled = count == 0 ? 0 : max(0, Int(evbuffer_remove(input, bytes.baseAddress, count)))
    }
  }

  /// What follows "Bearer" in the `Authorization` header.
  var bearerToken: String? {
    let words = authorization?.split(separator: " ") ?? []
    return words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
  }

  /// Throws unless the request has this method.
  func require(_ expected: Method) throws {
    guard method != expected else { return }
    let allowed = expected == .get ? "GET, HEAD" : expected.rawValue
    throw HTTPError(.methodNotAllowed, "\(path) takes \(expected.rawValue).", headers: ["Allow": allowed])
  }

  /// The body, which must be a JSON object in UTF-8. An error names the line and the byte.
  func jsonObject() throws -> JSONValue {
    let value = try body.withUnsafeBufferPointer { bytes in
      let invalid = UTF8Check.firstInvalid(in: bytes, from: 0)
      guard invalid == bytes.count else { throw fault("it is not UTF-8", at: invalid) }
      var scanner = JSONScanner(bytes)
      if bytes.starts(with: "\u{FEFF}".utf8) { scanner.position = 3 }
      do {
        let value = try scanner.readValue()
        try scanner.expectEnd()
        return value
      } catch let error as GlossaError {
        throw fault(error.problem, at: scanner.position)
      }
    }
    guard value.members != nil else { throw HTTPError(.badRequest, "The body must be a JSON object.") }
    return value
  }

  private func fault(_ problem: String, at position: Int) -> HTTPError {
    let line = 1 + body.prefix(position).count { $0 == UInt8(ascii: "\n") }
    return HTTPError(.badRequest, "The body, at line \(line), byte \(position + 1): \(problem).")
  }

  private static func decoded(_ escaped: UnsafePointer<CChar>) -> String {
    var count = 0
    guard let plain = evhttp_uridecode(escaped, 0, &count) else { return "" }
    defer { free(plain) }
    return String(decoding: UnsafeRawBufferPointer(start: plain, count: count), as: UTF8.self)
  }

  private static func parameters(in query: UnsafePointer<CChar>) -> [String: String] {
    // The list's entries point back at its head, which must not move meanwhile.
    let list = UnsafeMutablePointer<evkeyvalq>.allocate(capacity: 1)
    defer { list.deallocate() }
    guard evhttp_parse_query_str(query, list) == 0 else { return [:] }
    defer { evhttp_clear_headers(list) }
    var parameters: [String: String] = [:]
    var entry = list.pointee.tqh_first
    while let pair = entry?.pointee {
      parameters[String(cString: pair.key)] = String(cString: pair.value)
      entry = pair.next.tqe_next
    }
    return parameters
  }
}
