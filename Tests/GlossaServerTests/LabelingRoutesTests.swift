import GlossaServer
import GlossaTestSupport
import GlossaWorkflows
import Testing

@Suite(.serialized) struct LabelingRoutesTests {
  private let folder: TemporaryFolder
  private let running: RunningServer
  private let token: String

  init() throws {
    folder = try TemporaryFolder()
    let pool = try folder.write("pool.csv", "text\n" + Themes.texts(count: 8).joined(separator: "\n"))
    var request = LabelingRequest(data: [pool.path], output: folder["labels.jsonl"].path)
    request.embedding = try folder.write("vectors.txt", Themes.vectorFile).path
    let routes = LabelingRoutes(try request.open())
    running = try RunningServer { _ in routes }
    token = routes.tokenText
  }

  @Test func strangersAreRefusedAndStoreNothing() throws {
    let client = try running.connect()
    let answer = #"{"row": 0, "labels": ["a"]}"#
    let strangers = [
      ["Host": "glossa.example"], ["Host": "127.0.0.1.example"], ["Host": "localhost:1@example"],
      ["Origin": "http://glossa.example"], ["Origin": "http://127.0.0.1:1"], ["Origin": "null"],
    ]
    for headers in strangers {
      #expect(
        try client.ask("/api/answer?token=\(token)", answer, headers: headers).status == 403, "\(headers)")
    }
    for path in ["/", "/label.js", "/?token=", "/?token=\(String(token.reversed()))"] {
      #expect(try client.ask(path).status == 403)
    }
    #expect(try client.ask("/api/answer", answer).status == 403)
    #expect(try folder.read("labels.jsonl") == "")
  }

  @Test func thePageLoadsOnlyItsOwnFiles() throws {
    let client = try running.connect()
    let page = try client.ask("/?token=\(token)")
    #expect(page.head.contains("default-src 'none'"))
    let links = page.body.matches(of: /(?:src|href)="([^"]+)"/).map(\.1).filter { $0 != "data:," }
    #expect(links.count == 7)
    for link in links { #expect(try client.ask("/" + link).status == 200) }
  }

  @Test func anAnswerGivesTheNextTextAndAnotherForTheSameIsAConflict() throws {
    let client = try running.connect()
    func call(_ action: String, _ body: String) throws -> Client.Response {
      try client.ask("/api/" + action, body, headers: ["Authorization": "Bearer " + token])
    }
    let row = try #require(try call("state", "{}").json["item"]?["row"]?.integer)
    let state = try call("answer", #"{"row": \#(row), "labels": ["a"]}"#).json
    #expect(state["item"]?["row"]?.integer != row && state["progress"]?["labeled_count"]?.integer == 1)
    #expect(try call("answer", #"{"row": \#(row), "labels": ["b"]}"#).status == 409)
    for faulty in [#"{"row": 99, "labels": ["a"]}"#, #"{"row": 0}"#, #"{"row": 0, "labels": [" "]}"#] {
      #expect(try call("answer", faulty).status == 400)
    }
    #expect(try call("undo", #"{"row": \#(row)}"#).json["previous"]?["labels"] == ["a"])
    #expect(try folder.read("labels.jsonl") == "")
  }
}
