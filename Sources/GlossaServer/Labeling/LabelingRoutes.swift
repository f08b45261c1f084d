import GlossaWorkflows

/// The page of a ``LabelingSession``, and the calls that it makes.
///
/// The page is private. Every request needs the token. Other sites' pages, and those that make a name of their
/// own lead to this machine, are known by their `Origin` and `Host`, and refused even with it.
package struct LabelingRoutes: HTTPService {
  private static let files = [
    "/": "label.html", "/base.css": "base.css", "/label.css": "label.css", "/base.js": "base.js",
    "/choices.js": "choices.js", "/spans.js": "spans.js", "/progress.js": "progress.js",
    "/label.js": "label.js",
  ]

  private let session: LabelingSession
  private let token = AccessToken.random()

  package init(_ session: LabelingSession) { self.session = session }

  /// What every request must show.
  package var tokenText: String { token.text }

  /// The address to open.
  package func url(at address: ListeningAddress) -> String { "\(address.url)/?token=\(tokenText)" }

  package func respond(to request: HTTPRequest, reply: @escaping Reply) {
    do {
      try authorize(request)
      reply(try request.path.hasPrefix("/api/") ? call(request) : file(for: request))
    } catch let conflict as LabelingSession.Conflict {
      let message =
        "This text was just given \(conflict.wording) elsewhere. Answer again to replace that, or skip."
      reply(HTTPResponse(error: HTTPError(.conflict, message)))
    } catch let refusal as HTTPError where request.method == .get {
      // A person reads this one, in the page's place.
      var response = HTTPResponse(error: refusal)
      response.body = Array(refusal.message.utf8)
      response.type = "text/plain; charset=utf-8"
      reply(response)
    } catch {
      reply(HTTPResponse(error: error))
    }
  }

  private func authorize(_ request: HTTPRequest) throws {
    let host = request.host?.lowercased() ?? ""
    // Any port will do, since a tunnel from another machine may have its own.
    let parts = host.split(separator: ":", maxSplits: 1)
    let isLocal =
      ["127.0.0.1", "localhost"].contains(parts.first) && parts.dropFirst().allSatisfy { UInt16($0) != nil }
    guard isLocal, request.origin == nil || request.origin == "http://" + host else {
      throw HTTPError(.forbidden, "This page answers only itself, at 127.0.0.1 or localhost.")
    }
    guard token.matches(request.bearerToken ?? request.query["token"]) else {
      throw HTTPError(
        .forbidden, "Open the address that Glossa printed when it last started, with its token.")
    }
  }

  private func file(for request: HTTPRequest) throws -> HTTPResponse {
    guard var file = Self.files[request.path].flatMap(PageFile.init(named:)) else { throw notFound(request) }
    try request.require(.get)
    // A cookie would be sent to every other port of this machine, so the page's links carry the token.
    if request.path == "/" { file.text.replace("{{token}}", with: token.text) }
    return file.response
  }

  /// Does what the path names, and gives the client's next text and the progress.
  private func call(_ request: HTTPRequest) throws -> HTTPResponse {
    try request.require(.post)
    let body = try request.jsonObject()
    let client = try body.string("client") ?? ""
    func row() throws -> Int { try body.value("row", "a whole number", \.integer) ?? -1 }
    var json: JSONValue = [:]
    switch request.path {
    case "/api/state": break
    case "/api/answer":
      try session.record(session.annotation(body, for: row()), for: row(), replacing: body.flag("replace"))
    case "/api/skip": try session.skip(row())
    case "/api/restore": try session.restoreSkipped()
    case "/api/undo":
      json["previous"] = try session.undo(row(), for: client).map { try session.json(of: $0, for: row()) }
    case "/api/add-label": try session.addLabel(body.string("name") ?? "")
    case "/api/remove-label": try session.removeLabel(body.string("name") ?? "")
    default: throw notFound(request)
    }
    json["item"] = try session.next(for: client)?.jsonValue ?? .null
    json["progress"] = session.progress.jsonValue
    return HTTPResponse(json: json)
  }

  private func notFound(_ request: HTTPRequest) -> HTTPError {
    HTTPError(.notFound, "There is no \(request.path.quoted()).")
  }
}
