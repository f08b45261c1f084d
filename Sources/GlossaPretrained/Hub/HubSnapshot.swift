import Glossa

/// One commit of a model on Hugging Face's hub, whose files are fetched into its cache as they are needed.
///
/// What the cache holds is used without asking the hub, so a name keeps its meaning on one machine.
struct HubSnapshot: ModelSource {
  var name: String { repository.name }
  var revision: String? { commit }

  private var commit = ""
  private let settings: HubSettings
  private let repository: HubRepository
  private let cache: HubCache
  private let monitor: ProgressMonitor

  /// The file that every model has, by which a revision is looked up.
  private static let configuration = "config.json"

  init(_ hubName: HubName, settings: HubSettings, monitor: ProgressMonitor) throws {
    self.settings = settings
    self.monitor = monitor
    repository = HubRepository(name: hubName.repository, settings: settings, monitor: monitor)
    cache = HubCache(root: settings.cache, repository: hubName.repository)
    if let known = hubName.isPinned ? hubName.revision : cache.commit(of: hubName.revision) {
      commit = known
    } else {
      try resolve(hubName.revision)
    }
  }

  /// Looks in the cache alone.
  static func hasWeights(of name: HubName, settings: HubSettings) -> Bool {
    let cache = HubCache(root: settings.cache, repository: name.repository)
    return cache.path(of: weightsFile, at: cache.commit(of: name.revision) ?? name.revision) != nil
  }

  func path(of file: String) throws -> String? {
    if let path = cache.path(of: file, at: commit) { return path }
    if cache.hasNoted(.certain, of: file, at: commit) { return nil }
    // To be offline is to say that the cache holds the whole model, and other clients note few absences.
    if settings.offlineVariable != nil, hasWeights { return nil }
    do {
      switch try repository.lookUp(file, at: commit) {
      case .present(let listing):
        guard listing.commit == commit else {
          throw RequestFailure("the server has another commit of \(file)")
        }
        return try fetch(file, listed: listing)
      case .absent(let absence):
        if absence == .unconfirmed { try requireCommit() }
        cache.note(absence, of: file, at: commit)
        return nil
      }
    } catch let failure as RequestFailure {
      if failure.cause == .silence, cache.hasNoted(.unconfirmed, of: file, at: commit) { return nil }
      throw unreachable(file, failure)
    }
  }

  private var hasWeights: Bool { cache.path(of: Self.weightsFile, at: commit) != nil }

  private mutating func resolve(_ revision: String) throws {
    do {
      switch try repository.lookUp(Self.configuration, at: revision) {
      case .present(let listing):
        commit = listing.commit
        // Other clients take a reference to a commit with no files for damage, so it is written last.
        _ = try fetch(Self.configuration, listed: listing)
        cache.note(commit: commit, of: revision)
      case .absent(.certain): throw unsupported("it has no \(Self.configuration)")
      case .absent(.unconfirmed): throw repository.unknown(revision: revision)
      }
    } catch let failure as RequestFailure {
      throw unreachable(Self.configuration, failure)
    }
  }

  /// A bare "not found" means something only from a server that has this commit's other files.
  private func requireCommit() throws {
    guard case .present = try repository.lookUp(Self.configuration, at: commit) else {
      throw repository.unknown(revision: commit)
    }
  }

  private func fetch(_ file: String, listed listing: HubRepository.Listing) throws -> String {
    try cache.path(of: file, at: commit)
      ?? cache.store(file, at: commit, etag: listing.etag, monitor: monitor) {
        try repository.download(file, listed: listing, to: $0)
      }
  }

  private func unreachable(_ file: String, _ failure: RequestFailure) -> GlossaError {
    let retry = settings.offlineVariable.map { "Unset \($0)" } ?? "Check the network and try again"
    let otherwise =
      hasWeights
      ? "set HF_HUB_OFFLINE=1 if the model has no such file"
      : "copy the model from another machine and name its folder"
    return GlossaError(
      "\(hasWeights ? "\(file) of \(name)" : name) is not in the cache and cannot be downloaded from "
        + "\(settings.endpoint) (\(failure.reason))", remedy: "\(retry), or \(otherwise).", kind: .system)
  }
}
