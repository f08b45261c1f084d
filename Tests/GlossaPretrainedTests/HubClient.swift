import Glossa
import GlossaTestSupport

@testable import GlossaPretrained

/// A user of a mock hub, with a cache of their own.
struct HubClient {
  let home: TemporaryFolder
  let model = "hub/models--acme--tiny/"

  init() throws { home = try TemporaryFolder() }

  @discardableResult
  func load(
    _ name: String = "acme/tiny", from hub: MockHub, with variables: [String: String] = [:],
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TextEncoder {
    var settings = HubSettings(environment: hub.environment(cachingIn: home).merging(variables) { $1 })
    settings.firstPause = 0.001
    return try TextEncoder(pretrained: name, hub: settings, monitor: monitor)
  }

  func blobs() throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: home[model + "blobs"].path)
  }

  /// Whether the cache tells every client that the model has no such file.
  func hasNotedAbsence(of file: String) -> Bool {
    FileManager.default.fileExists(atPath: home[model + ".no_exist/\(MockHub.commit)/\(file)"].path)
  }
}
