import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaPretrained

@Suite struct HubFailureTests {
  let client: HubClient
  let weights = TinyEncoder().files["model.safetensors"] ?? []

  init() throws { client = try HubClient() }

  @Test func onlyAMissingEntryIsNotedForOtherClients() throws {
    try MockHub.serving { hub in
      hub.interfere(with: "modules.json") { _, _ in .init(404) }
      try client.load(from: hub)
    }
    #expect(client.hasNotedAbsence(of: "tokenizer.json") && !client.hasNotedAbsence(of: "modules.json"))
  }

  @Test func aMirrorsBareAnswerIsRememberedOnlyForWhenItIsGone() throws {
    let stopped = try MockHub.serving { hub in
      hub.interfere(with: "modules.json") { _, _ in .init(404) }
      for _ in 0..<2 { try client.load(from: hub) }
      #expect(hub.requests(for: "modules.json").count == 2)
      return hub
    }
    #expect(try client.load(from: stopped).dimension == TinyEncoder.width)
  }

  @Test(arguments: [
    ("modules.json", LoopbackServer.Reply(503)), ("modules.json", .init(403)), ("modules.json", .init(200)),
    ("modules.json", .init(404, ["X-Error-Code: RevisionNotFound"])), (".json", .init(404)),
  ])
  func aFailedRequestIsNoAbsenceThoughTheWeightsAreCached(ending: String, reply: LoopbackServer.Reply) throws
  {
    try client.home.write(client.model + "refs/main", MockHub.commit)
    for (name, bytes) in TinyEncoder().files {
      try client.home.write(client.model + "snapshots/\(MockHub.commit)/\(name)", bytes: bytes)
    }
    try MockHub.serving { hub in
      hub.interfere(with: ending) { _, _ in reply }
      #expect(throws: GlossaError.self) { try client.load(from: hub) }
    }
    #expect(!client.hasNotedAbsence(of: "modules.json"))
  }

  @Test(arguments: [429, 500, 503])
  func aBusyServerIsAskedAgain(status: Int) throws {
    try MockHub.serving { hub throws in
      hub.interfere(with: "vocab.txt") { _, count in count < 2 ? .init(status, body: [1, 2]) : nil }
      #expect(try client.load(from: hub).vector(for: "good") == TinyEncoder.encoder().vector(for: "good"))
    }
  }

  @Test func aLongWaitThatTheServerAsksForIsNotSatOut() throws {
    try MockHub.serving { hub in
      hub.interfere(with: "") { _, _ in .init(429, ["Retry-After: 3600"]) }
      let error = #expect(throws: GlossaError.self) { try client.load(from: hub) }
      #expect(error?.problem.contains("429") == true && hub.requests().count == 1)
    }
  }

  @Test func aBrokenDownloadGoesOnWhereItStopped() throws {
    try MockHub.serving { hub throws in
      hub.interfere(with: "/storage") { MockHub.reply(to: $0, storing: weights, isCutShort: $1 < 6) }
      #expect(try client.load(from: hub).vector(for: "good") == TinyEncoder.encoder().vector(for: "good"))
      let ranges = hub.requests(for: "/storage").map { $0.header("Range") }
      #expect(ranges.count == 7 && ranges[0] == nil && ranges[1] == "bytes=\(weights.count / 2)-")
    }
  }

  @Test func aServerMayIgnoreTheRange() throws {
    try MockHub.serving { hub throws in
      hub.interfere(with: "/storage") { _, count in .init(body: weights, isCutShort: count == 0) }
      #expect(try client.load(from: hub).vector(for: "good") == TinyEncoder.encoder().vector(for: "good"))
    }
  }

  @Test(arguments: ["curl: (18)", "SHA-256", "is longer", "instead of"])
  func aBadDownloadLeavesNoPartAndCanBeRepeated(problem: String) throws {
    let bodies: [String: [UInt8]] = [
      "SHA-256": weights.reversed(), "is longer": weights + [0], "instead of": [0],
    ]
    let reply = LoopbackServer.Reply(body: bodies[problem] ?? weights, isCutShort: bodies[problem] == nil)
    try MockHub.serving { hub throws in
      hub.interfere(with: "/storage") { _, _ in reply }
      let error = #expect(throws: GlossaError.self) { try client.load(from: hub) }
      #expect(error?.problem.contains(problem) == true && error?.remedy?.contains("try again") == true)
      #expect(try client.blobs().count == TinyEncoder().texts.count)

      hub.interfere(with: "") { _, _ in nil }
      #expect(try client.load(from: hub).dimension == TinyEncoder.width)
    }
  }

  @Test func endlessRedirectionsEnd() throws {
    try MockHub.serving { hub in
      hub.interfere(with: "") { _, _ in .init(307, ["Location: /again"]) }
      #expect(
        #expect(throws: GlossaError.self) { try client.load(from: hub) }?.problem.contains("redirects")
          == true)
    }
  }

  /// The digests are those that `sha256sum` prints.
  @Test(arguments: [
    (0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
    (55, "9f4390f8d30c2dd92ec9f095b65e2b9ae9b0a925a5258e241c9f1e910f734318"),
    (56, "b35439a4ac6f0948b6d6f9e3c6af0f5f590ce20f1bde7090ef7970686ec6738a"),
    (64, "ffe054fe7ae0cb6dc65c3af9b61d5209f439851db43d0ba5997337df154668eb"),
    (1000, "41edece42d63e8d9bf515a9ba6932e1c20cbc9f5a5d134645adb5db1b9737ea3"),
  ])
  func sha256IsRightAroundTheEdgesOfItsBlocks(count: Int, digest: String) {
    let bytes = [UInt8](repeating: 0x61, count: count)
    var hasher = SHA256()
    hasher.add(bytes[..<(count / 3)])
    hasher.add(bytes[(count / 3)...])
    #expect(hasher.hexadecimalDigest == digest)
  }

  @Test func aSmallFilesTagMayBeThatOfItsGitObject() {
    var check = DownloadCheck(etag: MockHub.etag(of: Array("blob 2\0hi".utf8)), size: 2)
    check.add(ArraySlice("hi".utf8))
    #expect(check.fault == nil)
  }
}
