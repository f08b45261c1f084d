import Glossa

/// One commit of a model on Hugging Face's hub, whose files are fetched into its cache as they are needed.
///
/// The cache has the layout of the hub's own clients, so a model is stored once for all of them:
///
///     models--OWNER--MODEL/refs/main                  the commit
///                          blobs/ETAG                 a file's bytes
///                          snapshots/COMMIT/FILE      a link to its blob
///                          .no_exist/COMMIT/FILE      says that the commit has no such file
///
/// What the cache holds is used without asking the hub, so a name keeps its meaning on one machine.
struct HubSnapshot: ModelSource {
  let name: String
  var revision: String? { commit }

  private var commit = ""
  private let settings: HubSettings
  private let curl: Curl
  private let folder: String

  init(_ hubName: HubName, settings: HubSettings, monitor: ProgressMonitor) throws {
    name = hubName.repository
    self.settings = settings
    curl = Curl(environment: settings.environment, monitor: monitor)
    folder = settings.cache + "/models--" + name.split(separator: "/").joined(separator: "--")
    commit = try resolve(hubName.revision)
  }

  func path(of file: String) throws -> String? {
    let path = "\(folder)/snapshots/\(commit)/\(file)"
    let absence = "\(folder)/.no_exist/\(commit)/\(file)"
    if exists(path) { return path }
    if exists(absence) { return nil }
    do {
      guard let listing = try listing(of: file, at: commit) else {
        // A cache that cannot be written is still of use.
        try? create(absence).commit()
        return nil
      }
      try download(file, listing: listing, to: path)
      return path
    } catch let failure as Curl.Failure {
      // Other clients do not always note absences. Weights come last, so with them the model is whole.
      if exists("\(folder)/snapshots/\(commit)/\(Safetensors.fileName)") { return nil }
      throw unreachable(failure)
    }
  }

  /// What the hub says of a file.
  private struct Listing {
    let commit: String
    let etag: String
    let size: Int?
  }

  private func resolve(_ revision: String) throws -> String {
    if revision.count == 40, revision.allSatisfy(\.isHexDigit) { return revision }
    let reference = "\(folder)/refs/\(revision)"
    if let bytes = try? MappedFile.bytes(at: reference) {
      let commit = String(decoding: bytes, as: UTF8.self)[...].trimmed
      if HubName.isPlain(commit) { return String(commit) }
    }
    do {
      guard let listing = try listing(of: "config.json", at: revision) else { throw unknown }
      let file = try create(reference)
      try file.append(Array(listing.commit.utf8))
      try file.commit()
      return listing.commit
    } catch let failure as Curl.Failure {
      throw unreachable(failure)
    }
  }

  private func listing(of file: String, at revision: String) throws -> Listing? {
    if settings.isOffline { throw Curl.Failure(reason: "HF_HUB_OFFLINE is set") }
    let responses = try curl.head(address(of: file, at: revision))
    func first(_ header: String) -> String? { responses.lazy.compactMap { $0.headers[header] }.first }
    // A large file is described by the answer that redirects to it.
    let linkedTag = first("x-linked-etag")
    let status = linkedTag == nil ? responses.last?.status ?? 0 : 200
    if status == 404 { return nil }
    if status == 401 || status == 403 { throw unknown }
    guard status == 200 else { throw Curl.Failure(reason: "the server answered with status \(status)") }

    let last = responses.last?.headers ?? [:]
    let etag = (linkedTag ?? last["etag"] ?? "").trimmingPrefix("W/").trimmed
    guard let commit = first("x-repo-commit"), HubName.isPlain(commit), HubName.isPlain(etag) else {
      throw Curl.Failure(reason: "the server does not answer as a model hub does")
    }
    let size = first("x-linked-size") ?? last["content-length"]
    return Listing(commit: commit, etag: String(etag), size: size.flatMap { Int($0) })
  }

  private func download(_ file: String, listing: Listing, to path: String) throws {
    let blob = "\(folder)/blobs/\(listing.etag)"
    if !exists(blob) {
      let output = try create(blob)
      let stage = "Downloading \(name) (\(file)" + (listing.size.map { ", " + $0.asFileSize } ?? "") + ")"
      var received = 0
      try curl.get(address(of: file, at: commit)) { bytes in
        try output.append(bytes)
        received += bytes.count
        try curl.monitor.report(stage, received, of: listing.size ?? .max)
      }
      if let size = listing.size, size != received {
        throw Curl.Failure(reason: "\(file) came with \(received.counted("byte")) instead of \(size.grouped)")
      }
      try output.commit()
    }
    try createFolder(of: path)
    let depth = 1 + file.split(separator: "/").count
    // Since `path` leads nowhere, anything there is a link to a deleted blob.
    unlink(path)
    if symlink(String(repeating: "../", count: depth) + "blobs/" + listing.etag, path) != 0, !exists(path) {
      // Some file systems have no links.
      guard rename(blob, path) == 0 else { throw GlossaError.cannot("write", path) }
    }
  }

  private func address(of file: String, at revision: String) -> String {
    "\(settings.endpoint)/\(name)/resolve/\(revision)/\(file)"
  }

  private func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  private func create(_ path: String) throws -> AtomicFile {
    try createFolder(of: path)
    return try AtomicFile(path: path)
  }

  private func createFolder(of path: String) throws {
    let parent = URL(filePath: path).deletingLastPathComponent()
    guard (try? FileManager.default.createDirectory(at: parent, withIntermediateDirectories: true)) != nil
    else {
      throw GlossaError(
        "cannot write to the cache of downloads", remedy: "Set HF_HOME to a folder that you can write to.",
        file: settings.cache, kind: .system)
    }
  }

  private var unknown: GlossaError {
    GlossaError(
      "there is no file, folder or public model named \(name) (asked \(settings.endpoint))",
      remedy: "Check the spelling and any revision; names look like \(TextEncoder.defaultName). "
        + "For a private model, download it yourself and name its folder.", kind: .model)
  }

  private func unreachable(_ failure: Curl.Failure) -> GlossaError {
    let retry = settings.isOffline ? "Unset HF_HUB_OFFLINE" : "Check the network and try again"
    return GlossaError(
      "\(name) is not in the cache and cannot be downloaded from \(settings.endpoint) (\(failure.reason))",
      remedy: retry + ", or copy the model from another machine and name its folder.", kind: .system)
  }
}
