import Glossa
import GlossaTestSupport
import Testing

/// Runs the guide's script against a stand-in for the API.
struct HackerNewsTests {
  private static let items = [
    1: #"{"id": 1, "type": "story", "title": "Liked", "kids": [11, 12, 13, 14]}"#,
    2: #"{"id": 2, "type": "story", "title": "No comments"}"#,
    3: #"{"id": 3, "type": "story", "title": "Disliked $(date)", "kids": [31, 32, 99]}"#,
    4: #"{"id": 4, "type": "story", "title": "All deleted", "kids": [41]}"#,
    11: #"{"id": 11, "parent": 1, "text": "This is great.<p>Thank you!", "kids": [31]}"#,
    12: #"{"id": 12, "parent": 1, "deleted": true}"#,
    13: #"{"id": 13, "parent": 1, "text": "I&#x27;m <i>so</i> happy with it"}"#,
    14: #"{"id": 14, "parent": 1, "dead": true, "text": "Awful, awful spam"}"#,
    31: #"{"id": 31, "parent": 3, "text": "It isn&#x27;t good. What a terrible idea."}"#,
    32: #"{"id": 32, "parent": 3, "text": "Das ist wirklich eine wunderbare Idee."}"#,
    41: #"{"id": 41, "parent": 4, "deleted": true}"#,
  ]

  private func table(ofStories stories: String) throws -> [[Substring]] {
    try LoopbackServer.serving { request in
      let path = request.path
      let id = path.split { !$0.isNumber }.first.flatMap { Int($0) }
      return .init(body: Array((id.map { Self.items[$0] ?? "null" } ?? stories).utf8))
    } while: { endpoint in
      var glossa = try CommandRunner()
      glossa.environment = ["HN_API": endpoint, "no_proxy": "127.0.0.1"]
      let result = try glossa.run(Checkout.url("Notebooks-free-docs/hacker-news.sh"), [])
      #expect(result.status == 0, "\(result.errors)")
      return result.lines.map { $0.split(separator: "\t") }
    }
  }

  @Test func everyStoryGetsALine() throws {
    let rows = try table(ofStories: "[1, 2, 3, 4, 98]")
    #expect(rows.map { $0[2] } == ["Liked", "No comments", "Disliked $(date)", "All deleted"])
    #expect(rows.map { $0[1] } == ["2", "0", "2", "0"])
    #expect(rows.map { Double($0[0])?.rounded() } == [1, nil, -1, nil])
  }

  @Test func noCommentsAtAllIsNoFailure() throws {
    #expect(try table(ofStories: "[2]") == [["-", "0", "No comments"]])
  }
}
