import Dispatch
import GlossaServer
import GlossaWorkflows

extension FuzzInput {
  private static let routes = Result {
    let log = SharedContext(WorkflowContext())
    let service = try PredictionService(models: ["builtin:sentiment", "builtin:entities"], in: log)
    return PredictionRoutes(service, options: PredictionRoutes.Options(), log: log)
  }

  /// Posts all but the first line to the path on that line. evhttp, which reads the headers, is not fuzzed.
  func checkResponse() throws {
    let path = bytes.prefix { $0 != 0x0A }
    let body = Array(bytes.dropFirst(path.count + 1))
    let request = HTTPRequest(.post, String(decoding: path, as: UTF8.self), body: body)
    let given = Locked<HTTPResponse?>(nil)
    let isGiven = DispatchSemaphore(value: 0)
    try Self.routes.get().respond(to: request) { response in
      given.withLock { $0 = response }
      isGiven.signal()
    }
    isGiven.wait()
    let response = given.withLock { $0 }
    let json = try JSONValue(parsing: response?.body ?? [])
    try require(response?.status != .internalServerError, "no request is the server's fault")
    try require((response?.status == .ok) == (json["error"] == nil), "a refusal says why")
  }
}
