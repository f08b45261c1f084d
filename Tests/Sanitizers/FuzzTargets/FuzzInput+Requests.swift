import Dispatch
import GlossaServer
import GlossaTestSupport
import GlossaWorkflows

// Requests are handed to the routes in memory. evhttp, which reads the headers, is not fuzzed.
extension FuzzInput {
  private static let routes = Result {
    let log = SharedContext(WorkflowContext())
    let service = try PredictionService(models: ["builtin:sentiment", "builtin:entities"], in: log)
    return PredictionRoutes(service, options: PredictionRoutes.Options(), log: log)
  }

  /// Posts all but the first line to the path on that line, or gets that path if nothing follows.
  func checkResponse() throws { try Self.routes.get().check(HTTPRequest(fuzzed: bytes[...])) }

  /// Reads a request of the C interface. It is never run, since it could name any path.
  func readSettings() throws { _ = try JSONRequest(String(decoding: bytes, as: UTF8.self)) }

  /// Resumes a labelling session from the files that are packed, and makes the calls that `calls` lists.
  func checkLabeling(in scratch: TemporaryFolder) throws {
    let folder = unpack(in: scratch)
    let pool = try scratch.write("pool.csv", "text\napple pear\nsaw 👍🏽 drill\nowl wren\nyacht café\n")
    var request = LabelingRequest(data: [pool.path], output: folder.appending(path: "labels.jsonl").path)
    request.embedding = try scratch.write("vectors.txt", Themes.vectorFile).path
    request.language = "en"
    request.kind = variant & 1 == 0 ? .labeledText : .taggedSentence
    let session = try request.open(in: .uncached)
    defer { session.stopLearning() }
    let routes = LabelingRoutes(session)
    let calls = Array((try? Data(contentsOf: folder.appending(path: "calls"))) ?? Data())
    for call in calls.split(separator: [0x0A, 0x0A]).prefix(8) {
      var request = HTTPRequest(fuzzed: call)
      request.host = "localhost"
      request.query["token"] = routes.tokenText
      try routes.check(request)
    }
    session.waitForModel()
  }
}

extension HTTPRequest {
  fileprivate init(fuzzed bytes: ArraySlice<UInt8>) {
    let path = bytes.prefix { $0 != 0x0A }
    let body = Array(bytes.dropFirst(path.count + 1))
    self.init(body.isEmpty ? .get : .post, String(decoding: path, as: UTF8.self), body: body)
  }
}

extension HTTPService {
  fileprivate func check(_ request: HTTPRequest) throws {
    let given = Locked<HTTPResponse?>(nil)
    let isGiven = DispatchSemaphore(value: 0)
    respond(to: request) { response in
      given.withLock { $0 = response }
      isGiven.signal()
    }
    isGiven.wait()
    let response = given.withLock { $0 }
    try require(response?.status != .internalServerError, "no request is the server's fault")
    guard request.method == .post else { return }
    let json = try JSONValue(parsing: response?.body ?? [])
    try require((response?.status == .ok) == (json["error"] == nil), "a refusal says why")
  }
}
