import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaPretrained

@Suite struct HubSnapshotTests {
  let client: HubClient

  init() throws { client = try HubClient() }

  @Test func aDownloadFillsTheStandardCacheOnce() throws {
    try MockHub.serving { hub throws in
      let stages = Locked<Set<String>>([])
      let encoder = try client.load(
        from: hub,
        monitor: ProgressMonitor { update in
          stages.withLock { _ = $0.insert(update.stage) }
        })
      #expect(encoder.name == "acme/tiny" && encoder.revision == MockHub.commit && encoder.license == "mit")
      #expect(try encoder.vector(for: "good") == TinyEncoder.encoder().vector(for: "good"))
      #expect(stages.withLock { $0.contains { $0.hasPrefix("Downloading acme/tiny (model.safetensors") } })

      #expect(try client.home.read(client.model + "refs/main") == MockHub.commit)
      let link = client.home[client.model + "snapshots/\(MockHub.commit)/config.json"].path
      #expect(try FileManager.default.destinationOfSymbolicLink(atPath: link).hasPrefix("../../blobs/"))

      #expect(try client.home.read("hub/CACHEDIR.TAG").hasPrefix("Signature: "))

      hub.state.withLock { $0.requests = [] }
      _ = try client.load(from: hub)
      _ = try client.load("acme/tiny@" + MockHub.commit, from: hub, with: ["HF_HUB_OFFLINE": "1"])
      #expect(hub.state.withLock { $0.requests.isEmpty })
    }
  }

  @Test func cancellingLeavesNoPart() throws {
    try MockHub.serving { hub throws in
      let holder = Locked<ProgressMonitor?>(nil)
      let monitor = ProgressMonitor { _ in holder.withLock { $0?.cancel() } }
      holder.withLock { $0 = monitor }
      defer { holder.withLock { $0 = nil } }
      #expect(throws: CancellationError.self) { try client.load(from: hub, monitor: monitor) }
      #expect(try client.blobs() == [])
    }
  }

  @Test func aPullRequestIsARevision() throws {
    #expect(
      try MockHub.serving { try client.load("acme/tiny@refs/pr/1", from: $0) }.revision == MockHub.commit)
    #expect(try client.home.read(client.model + "refs/refs/pr/1") == MockHub.commit)
  }

  @Test func aBlobThatAnotherClientIsFetchingIsWaitedFor() throws {
    let weights = try #require(TinyEncoder().files["model.safetensors"])
    let etag = MockHub.etag(of: weights)
    let lock = open(
      try client.home.write("hub/.locks/models--acme--tiny/\(etag).lock", "").path, O_RDWR | O_CLOEXEC)
    defer { close(lock) }
    try #require(flock(lock, LOCK_EX) == 0)
    let otherClient = ProgressMonitor { update in
      guard update.stage.hasPrefix("Waiting") else { return }
      _ = try? client.home.write(client.model + "blobs/" + etag, bytes: weights)
      _ = flock(lock, LOCK_UN)
    }
    try MockHub.serving { hub throws in
      #expect(try client.load(from: hub, monitor: otherClient).dimension == TinyEncoder.width)
      #expect(hub.requests(for: "/storage").isEmpty)
    }
  }

  @Test func offlineAsksNothing() throws {
    try MockHub.serving { hub throws in
      let error = #expect(throws: GlossaError.self) {
        try client.load(from: hub, with: ["HF_HUB_OFFLINE": "1"])
      }
      #expect(error?.remedy?.hasPrefix("Unset HF_HUB_OFFLINE") == true)
      #expect(hub.state.withLock { $0.requests.isEmpty })
    }
  }

  @Test func aCacheThatAnotherClientFilledServesOffline() throws {
    try client.home.write(client.model + "refs/main", MockHub.commit)
    for (name, bytes) in TinyEncoder().files {
      try client.home.write(client.model + "snapshots/\(MockHub.commit)/\(name)", bytes: bytes)
    }
    #expect(
      try MockHub.serving { try client.load(from: $0, with: ["HF_HUB_OFFLINE": "1"]) }.revision
        == MockHub.commit)
  }

  @Test(arguments: ["acme/other", "acme/tiny@v9"])
  func anUnknownNameIsSaidToBeUnknown(name: String) throws {
    let error = #expect(throws: GlossaError.self) { try MockHub.serving { try client.load(name, from: $0) } }
    #expect(error?.problem.hasPrefix("there is no file, folder or public model named acme/") == true)
    #expect(try client.home.names() == [])
  }

  @Test func anUnsupportedModelIsRefusedBeforeItsWeightsCome() throws {
    var checkpoint = TinyEncoder()
    checkpoint.texts["tokenizer.json"] = #"{"model": {"type": "Unigram"}}"#
    try MockHub.serving(checkpoint.files) { hub in
      #expect(throws: GlossaError.self) { try client.load(from: hub) }
      #expect(hub.state.withLock { !$0.requests.contains { $0.path.contains("safetensors") } })
    }
  }

  @Test(arguments: [
    "../up", "a/b/c", "/root", "a b", "a/b@", "a/b?x", "a/.git", "", "a--b/c", "a/b@refs/../x", "a/b@/x",
  ])
  func oddNamesAreNoNames(name: String) { #expect(HubName(name) == nil) }

  @Test func aShortNameGetsItsPublisher() {
    #expect(HubName("all-MiniLM-L12-v2")?.repository == "sentence-transformers/all-MiniLM-L12-v2")
    #expect(HubName("bert-base-cased@v1")?.repository == "google-bert/bert-base-cased")
    #expect(HubName("distilroberta-base")?.repository == "distilbert/distilroberta-base")
    #expect(HubName("xlm-roberta-base")?.repository == "FacebookAI/xlm-roberta-base")
    #expect(HubName("e5-small-v2")?.repository == "intfloat/e5-small-v2")
  }

  @Test func theCacheIsWhereTheHubsClientsKeepIt() {
    func cache(_ variables: [String: String]) -> String {
      HubSettings(environment: variables.merging(["HOME": "/h"]) { $1 }).cache
    }
    #expect(cache([:]) == "/h/.cache/huggingface/hub")
    #expect(cache(["XDG_CACHE_HOME": "/x"]) == "/x/huggingface/hub")
    #expect(cache(["XDG_CACHE_HOME": "/x", "HF_HOME": "~/hf"]) == "/h/hf/hub")
    #expect(cache(["HF_HOME": "/y", "HUGGINGFACE_HUB_CACHE": "${HOME}/old"]) == "/h/old")
    #expect(cache(["HF_HOME": "/y", "HUGGINGFACE_HUB_CACHE": "/old", "HF_HUB_CACHE": "/z"]) == "/z")
  }
}
