import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaPretrained

@Suite struct HubTokenTests {
  let client: HubClient
  let token = ["HF_TOKEN": "hf_se\"cret\\"]
  let credentials: Substring = "Bearer hf_se\"cret\\"

  init() throws { client = try HubClient() }

  @Test func itGoesToTheHubAndNotToWhereTheHubRedirects() throws {
    try MockHub.serving { hub in
      try MockHub.serving { storage in
        hub.state.withLock { $0.storage = storage.endpoint + "/detour" }
        storage.interfere(with: "/detour") { _, _ in .init(302, ["Location: \(hub.endpoint)/storage"]) }
        try client.load(from: hub, with: token)
        #expect(storage.requests().map { $0.header("Authorization") } == [nil])
      }
      for request in hub.requests() {
        #expect(request.header("Authorization") == (request.path == "/storage" ? nil : credentials))
      }
    }
  }

  @Test func itFollowsAModelThatWasRenamed() throws {
    try MockHub.serving { hub throws in
      hub.interfere(with: "") { request, _ in
        guard request.path.hasPrefix("/acme/old/") else { return nil }
        return .init(307, ["Location: /acme/tiny/" + request.path.dropFirst("/acme/old/".count)])
      }
      #expect(try client.load("acme/old", from: hub, with: token).dimension == TinyEncoder.width)
      #expect(hub.requests().allSatisfy { $0.header("Authorization") == credentials })
    }
  }

  @Test func aRefusedOneDoesNotBarAPublicModel() throws {
    try MockHub.serving { hub throws in
      hub.interfere(with: "") { request, _ in request.header("Authorization") == nil ? nil : .init(401) }
      #expect(try client.load(from: hub, with: token).dimension == TinyEncoder.width)
      let error = #expect(throws: GlossaError.self) {
        try client.load("acme/private", from: hub, with: token)
      }
      #expect(
        error?.remedy?.contains("yours was refused") == true && error?.description.contains("hf_se") == false)
    }
  }

  @Test func aGatedModelSaysWhereToAsk() throws {
    try MockHub.serving { hub in
      hub.interfere(with: "") { _, _ in .init(403, ["X-Error-Code: GatedRepo"]) }
      let error = #expect(throws: GlossaError.self) { try client.load(from: hub) }
      #expect(error?.remedy?.hasPrefix("Accept them at \(hub.endpoint)/acme/tiny") == true)
    }
  }

  @Test func itIsFoundWhereTheHubsClientsFindIt() throws {
    try client.home.write("token", " saved\r\n")
    let elsewhere = try client.home.write("other", "moved").path
    func token(_ variables: [String: String]) -> String? {
      HubSettings(environment: variables.merging(["HF_HOME": client.home.url.path]) { $1 }).token
    }
    #expect(token([:]) == "saved")
    #expect(token(["HF_TOKEN_PATH": elsewhere]) == "moved")
    #expect(token(["HF_TOKEN": "new", "HUGGING_FACE_HUB_TOKEN": "old"]) == "new")
    #expect(token(["HF_TOKEN": "new", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"]) == nil)
  }

  #if os(Linux)
    /// The server looks at the arguments of this process's own `curl`s, while one waits for its answer.
    @Test func itIsOnNoCommandLine() throws {
      let commandLines = Locked<[String]>([])
      try MockHub.serving { hub in
        hub.interfere(with: "config.json") { _, _ in
          commandLines.withLock { $0 += Self.commandLinesOfChildren() }
          return nil
        }
        try client.load(from: hub, with: token)
      }
      let seen = commandLines.withLock { $0 }
      #expect(seen.contains { $0.hasPrefix("curl") } && !seen.contains { $0.contains("hf_se") })
    }

    private static func commandLinesOfChildren() -> [String] {
      func text(_ path: String) -> String {
        (try? String(decoding: MappedFile.bytes(at: path), as: UTF8.self)) ?? ""
      }
      let threads = (try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/task")) ?? []
      return threads.flatMap { text("/proc/self/task/\($0)/children").split(separator: " ") }
        .map { text("/proc/\($0)/cmdline") }
    }
  #endif
}
