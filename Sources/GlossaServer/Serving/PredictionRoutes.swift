import GlossaWorkflows

/// The HTTP interface of a ``PredictionService``.
package final class PredictionRoutes: HTTPService {
  package struct Options: Sendable {
    /// What a client must show, if anything.
    package var token: AccessToken?
    /// The most texts in one request.
    package var textCount = 1000
    package var logsRequests = false
    package var logsTexts = false

    package init() {}
  }

  /// The most bytes of text in a request for details of each word, which take a thousand times as many.
  private static let detailedSize = 50_000

  private let service: PredictionService
  private let options: Options
  private let log: SharedContext
  private let metrics = Locked(ServerMetrics())

  package init(_ service: PredictionService, options: Options, log: SharedContext) {
    self.service = service
    self.options = options
    self.log = log
  }

  package func respond(to request: HTTPRequest, reply: @escaping Reply) {
    let start = ContinuousClock.now
    let route = PredictionRoute(request)
    let method = request.method
    let finish: Reply = { [self] response in
      let seconds = (ContinuousClock.now - start) / .seconds(1)
      metrics.withLock { $0.count(response.status, route: route.rawValue, seconds: seconds) }
      if options.logsRequests {
        log.note(
          "\(method.rawValue) \(route.rawValue) \(response.status.rawValue) \((seconds * 1000).fixed(1)) ms")
      }
      reply(response)
    }
    do {
      try authorize(request, for: route)
      if route != .unknown { try request.require(route.method) }
      try follow(route, with: request, reply: finish)
    } catch {
      finish(HTTPResponse(error: error))
    }
  }

  package func noteRefusal(_ status: HTTPStatus) {
    metrics.withLock { $0.count(status, route: PredictionRoute.unknown.rawValue, seconds: nil) }
  }

  private func authorize(_ request: HTTPRequest, for route: PredictionRoute) throws {
    guard let token = options.token, !route.isOpen, !token.matches(request.bearerToken) else { return }
    // Rasa's clients put their token in the address.
    if route == .rasa, token.matches(request.query["token"]) { return }
    throw HTTPError(
      .unauthorized, #"This server needs its token. Send it as "Authorization: Bearer TOKEN"."#,
      headers: ["WWW-Authenticate": "Bearer"])
  }

  private func follow(_ route: PredictionRoute, with request: HTTPRequest, reply: @escaping Reply) throws {
    func run(_ query: Query) throws { try answer(query, isBusy: request.holdsUpOthers, reply: reply) }
    switch route {
    case .predict: try run(Query(predicting: request.jsonObject(), with: service))
    case .rasa: try run(Query(parsing: request, with: service))
    case .huggingFace: try run(Query(inferring: request.jsonObject(), at: request.path, with: service))
    case .models: reply(HTTPResponse(json: try models(at: request.path)))
    case .health: reply(HTTPResponse(json: ["status": "ok"]))
    case .readiness:
      guard !request.isLate else { throw HTTPError.busy("The server is stopping.") }
      reply(HTTPResponse(json: ["status": "ready"]))
    case .metrics:
      let text = metrics.withLock { $0.text(of: service) }
      reply(HTTPResponse(body: Array(text.utf8), type: "text/plain; version=0.0.4; charset=utf-8"))
    case .page, .unknown:
      guard let file = PredictionRoute.files[request.path].flatMap(PageFile.init(named:)) else {
        throw HTTPError(.notFound, "There is no \(request.path.quoted()). /openapi.json lists the routes.")
      }
      reply(file.response)
    }
  }

  private func answer(_ query: Query, isBusy: Bool, reply: @escaping Reply) throws {
    try checkSize(of: query)
    if options.logsTexts { log.note("\(query.model.name): \(JSONValue(query.texts).text())") }
    do {
      try service.answer(query.texts, by: query.version, settings: query.settings, isBusy: isBusy) {
        [metrics] answers in
        metrics.withLock { $0.count(texts: answers.count, model: query.model.name) }
        reply(query.response(answers))
      }
    } catch is PredictionService.Overloaded {
      throw HTTPError.busy("Too many texts are waiting. Try again.")
    }
  }

  private func checkSize(of query: Query) throws {
    guard query.texts.count <= options.textCount else {
      let problem = "\(query.texts.count.grouped) texts are over the limit of \(options.textCount.grouped)"
      throw HTTPError(.contentTooLarge, "\(problem) in one request. Send them in parts.")
    }
    let isDetailed = query.settings.explains || (query.settings.top != nil && query.tags)
    if isDetailed, query.texts.reduce(0, { $0 + $1.utf8.count }) > Self.detailedSize {
      let limit = Self.detailedSize.counted("byte")
      throw HTTPError(
        .contentTooLarge, "Details of each word are given for at most \(limit) of text. Send less.")
    }
  }

  /// The list of models, or the one that the path names.
  private func models(at path: String) throws -> JSONValue {
    func description(of model: ServedModel) -> JSONValue {
      .object([.init("name", .string(model.name))] + (model.current.description.members ?? []))
    }
    let name = String(path.dropFirst("/v1/models/".count))
    guard !name.isEmpty else { return ["models": .array(service.models.map(description))] }
    return description(of: try Query(model: name, of: service, howToName: "").model)
  }
}
