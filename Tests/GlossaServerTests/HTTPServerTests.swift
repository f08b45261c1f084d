import Dispatch
import GlossaServer
import GlossaWorkflows
import Testing

/// Gives back each body. It keeps the reply to `/held` for the test to give.
private final class Echo: HTTPService {
  let held = Locked<Reply?>(nil)
  let isHolding = DispatchSemaphore(value: 0)

  func respond(to request: HTTPRequest, reply: @escaping Reply) {
    guard request.path == "/held" else {
      return reply(HTTPResponse(body: request.method == .get ? Array(request.path.utf8) : request.body))
    }
    held.withLock { $0 = reply }
    isHolding.signal()
  }

  func release() { held.withLock { $0 }?(HTTPResponse(body: Array("late".utf8))) }
}

/// One test at a time, since each blocks a thread while it waits for its server.
@Suite(.serialized) struct HTTPServerTests {
  private let echo = Echo()

  private func start(_ change: (inout ServerLimits) -> Void = { _ in }) throws -> RunningServer {
    var limits = ServerLimits()
    limits.bodySize = 1000
    change(&limits)
    return try RunningServer(limits: limits) { _ in echo }
  }

  @Test func oneConnectionServesRequestsInOrder() throws {
    let running = try start()
    let client = try running.connect()
    client.send("HEAD /a HTTP/1.1\r\n\r\nGET /caf%C3%A9 HTTP/1.1\r\n\r\n".utf8)
    client.send("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n".utf8)
    #expect(try client.response(hasBody: false).head.contains("Content-Length: 2"))
    #expect(try client.response().body == "/café")
    #expect(try client.response().body == "abc")
    client.send("POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n".utf8)
    #expect(try client.response().status == 100)
    client.send("ok".utf8)
    #expect(try client.response().body == "ok")
  }

  @Test(arguments: [
    ("POST / HTTP/1.1\r\nContent-Length: 1001\r\n\r\n", 0, 413),
    ("POST / HTTP/1.1\r\nContent-Length: 8000000\r\n\r\n", 8_000_000, 413),
    ("POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9000000000\r\n\r\n", 0, 413),
    ("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nffff\r\n", 2000, 413),
    ("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", 200_000, 413),
    ("GET / HTTP/1.1\r\nCookie: ", 40_000, 400), ("hello\r\n\r\n", 0, 400),
  ])
  func whatCannotBeReadGetsAJSONError(start head: String, filling: Int, status: Int) throws {
    let running = try start()
    let client = try running.connect()
    client.send(Array(head.utf8) + [UInt8](repeating: UInt8(ascii: "1"), count: filling))
    let response = try client.response()
    #expect(response.status == status)
    #expect(response.error.contains("limit of"))
    #expect(try running.connect().ask("/", String(repeating: "a", count: 1000)).status == 200)
  }

  @Test func aConnectionPastTheLimitIsRefusedAndTheOthersAreServed() throws {
    let running = try start { $0.connectionCount = 2 }
    let clients = try [running.connect(), running.connect()]
    for client in clients { #expect(try client.ask("/").status == 200) }
    let refusal = try running.connect().ask("/")
    #expect(refusal.status == 503 && refusal.error.contains("2 open connections"))
    #expect(try clients[0].ask("/", headers: ["Connection": "close"]).status == 200)
    #expect(clients[0].isClosedQuietly)
    #expect(try running.connect().ask("/").status == 200)
  }

  @Test func idleAndSlowClientsAreDroppedButNotOneThatWaitsForItsAnswer() throws {
    let running = try start { $0.idleSeconds = 1 }
    let waiting = try running.connect()
    waiting.send("/held")
    echo.isHolding.wait()
    let idle = try running.connect()
    let slow = try running.connect()
    slow.send("POST / HTTP/1.1\r\nContent-Length: 10\r\n\r\nabc".utf8)
    #expect(try slow.response().status == 408)
    #expect(idle.isClosedQuietly)
    echo.release()
    #expect(try waiting.response().body == "late")
  }

  @Test func stoppingFinishesTheRequestsInHand() throws {
    let running = try start()
    let idle = try running.connect()
    let waiting = try running.connect()
    waiting.send("/held")
    echo.isHolding.wait()
    running.server.stop()
    #expect(idle.isClosedQuietly)
    echo.release()
    let response = try waiting.response()
    #expect(response.body == "late" && response.head.contains("Connection: close"))
  }

  @Test func aClientMayLeaveBeforeItsAnswer() throws {
    let running = try start()
    try running.connect().send("/held")
    echo.isHolding.wait()
    #expect(try running.connect().ask("/a").body == "/a")
    echo.release()
    #expect(try running.connect().ask("/b").body == "/b")
  }

  @Test func aPortInUseIsExplained() throws {
    let running = try start()
    let error = #expect(throws: GlossaError.self) {
      try HTTPServer(host: "127.0.0.1", port: UInt16(running.server.address.port))
    }
    #expect(error?.problem.contains("in use") == true && error?.settings == ["port"])
  }
}
