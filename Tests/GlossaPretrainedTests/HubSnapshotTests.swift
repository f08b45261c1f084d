import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaPretrained

@Suite struct HubSnapshotTests {
  let home: TemporaryFolder
  let model = "hub/models--acme--tiny/"

  init() throws { home = try TemporaryFolder() }

  private func load(
    _ name: String = "acme/tiny", from hub: MockHub, offline: Bool = false,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TextEncoder {
    var environment = hub.environment(cachingIn: home)
    environment["HF_HUB_OFFLINE"] = offline ? "1" : "0"
    return try TextEncoder(pretrained: name, hub: HubSettings(environment: environment), monitor: monitor)
  }

  private func blobs() throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: home[model + "blobs"].path)
  }

  @Test func aDownloadFillsTheStandardCacheOnce() throws {
    try MockHub.serving { hub throws in
      let stages = Locked<Set<String>>([])
      let encoder = try load(
        from: hub,
        monitor: ProgressMonitor { update in
          stages.withLock { _ = $0.insert(update.stage) }
        })
      #expect(encoder.name == "acme/tiny" && encoder.revision == MockHub.commit && encoder.license == "mit")
      #expect(try encoder.vector(for: "good") == TinyEncoder.encoder().vector(for: "good"))
      #expect(stages.withLock { $0.contains { $0.hasPrefix("Downloading acme/tiny (model.safetensors") } })

      #expect(try home.read(model + "refs/main") == MockHub.commit)
      let link = home[model + "snapshots/\(MockHub.commit)/config.json"].path
      #expect(try FileManager.default.destinationOfSymbolicLink(atPath: link).hasPrefix("../../blobs/"))

      hub.state.withLock { $0.requests = [] }
      _ = try load(from: hub)
      _ = try load("acme/tiny@" + MockHub.commit, from: hub, offline: true)
      #expect(hub.state.withLock { $0.requests } == [])
    }
  }

  @Test func aBrokenDownloadLeavesNoPartAndCanBeRepeated() throws {
    try MockHub.serving { hub throws in
      hub.state.withLock { $0.cutsWeightsShort = true }
      let error = #expect(throws: GlossaError.self) { try load(from: hub) }
      #expect(error?.remedy?.contains("try again") == true)
      #expect(try blobs().count == TinyEncoder().texts.count)

      hub.state.withLock { $0.cutsWeightsShort = false }
      #expect(try load(from: hub).dimension == TinyEncoder.width)
    }
  }

  @Test func cancellingLeavesNoPart() throws {
    try MockHub.serving { hub throws in
      let holder = Locked<ProgressMonitor?>(nil)
      let monitor = ProgressMonitor { _ in holder.withLock { $0?.cancel() } }
      holder.withLock { $0 = monitor }
      defer { holder.withLock { $0 = nil } }
      #expect(throws: CancellationError.self) { try load(from: hub, monitor: monitor) }
      #expect(try blobs() == [])
    }
  }

  @Test func offlineAsksNothing() throws {
    try MockHub.serving { hub throws in
      let error = #expect(throws: GlossaError.self) { try load(from: hub, offline: true) }
      #expect(error?.remedy?.hasPrefix("Unset HF_HUB_OFFLINE") == true)
      #expect(hub.state.withLock { $0.requests } == [])
    }
  }

  @Test func aCacheThatAnotherClientFilledServesOffline() throws {
    try home.write(model + "refs/main", MockHub.commit)
    for (name, bytes) in TinyEncoder().files {
      try home.write(model + "snapshots/\(MockHub.commit)/\(name)", bytes: bytes)
    }
    #expect(try MockHub.serving { try load(from: $0, offline: true) }.revision == MockHub.commit)
  }

  @Test(arguments: ["acme/other", "acme/tiny@v9"])
  func anUnknownNameIsSaidToBeUnknown(name: String) throws {
    let error = #expect(throws: GlossaError.self) { try MockHub.serving { try load(name, from: $0) } }
    #expect(error?.problem.hasPrefix("there is no file, folder or public model named acme/") == true)
    #expect(try home.names() == [])
  }

  @Test func anUnsupportedModelIsRefusedBeforeItsWeightsCome() throws {
    var checkpoint = TinyEncoder()
    checkpoint.texts["tokenizer.json"] = #"{"model": {"type": "Unigram"}}"#
    try MockHub.serving(checkpoint.files) { hub in
      #expect(throws: GlossaError.self) { try load(from: hub) }
      #expect(hub.state.withLock { !$0.requests.contains { $0.contains("safetensors") } })
    }
  }

  @Test(arguments: ["../up", "a/b/c", "/root", "a b", "a/b@", "a/b?x", "a/.git", ""])
  func oddNamesAreNoNames(name: String) { #expect(HubName(name) == nil) }

  @Test func aShortNameGetsItsPublisher() {
    #expect(HubName("all-MiniLM-L12-v2")?.repository == "sentence-transformers/all-MiniLM-L12-v2")
    #expect(HubName("bert-base-cased@v1")?.repository == "google-bert/bert-base-cased")
  }

  @Test func theCacheIsWhereTheHubsClientsKeepIt() {
    func cache(_ variables: [String: String]) -> String {
      HubSettings(environment: variables.merging(["HOME": "/h"]) { $1 }).cache
    }
    #expect(cache([:]) == "/h/.cache/huggingface/hub")
    #expect(cache(["XDG_CACHE_HOME": "/x"]) == "/x/huggingface/hub")
    #expect(cache(["XDG_CACHE_HOME": "/x", "HF_HOME": "~/hf"]) == "/h/hf/hub")
    #expect(cache(["HF_HOME": "/y", "HF_HUB_CACHE": "/z"]) == "/z")
  }
}
