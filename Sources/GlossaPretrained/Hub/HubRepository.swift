import Glossa

/// One model on a hub: what the hub says of its files, and their bytes.
struct HubRepository {
  /// A file that the hub has.
  struct Listing {
    let commit: String
    /// The name of its bytes. For a large file, that is their SHA-256.
    let etag: String
    let size: Int?
  }

  enum Answer {
    case present(Listing)
    case absent(HubCache.Absence)
  }

  let name: String
  private let settings: HubSettings
  private let connection: HubConnection

  init(name: String, settings: HubSettings, monitor: ProgressMonitor) {
    self.name = name
    self.settings = settings
    connection = HubConnection(settings: settings, monitor: monitor)
  }

  /// - Throws: `GlossaError` if the hub denies the model or the revision, and `RequestFailure` if it is mute.
  func lookUp(_ file: String, at revision: String) throws -> Answer {
    let responses = try connection.head(path(of: file, at: revision))
    guard let last = responses.last else { throw RequestFailure("the server gave no answer") }
    func first(_ header: String) -> String? { responses.lazy.compactMap { $0.headers[header] }.first }
    let linkedTag = last.headers["x-linked-etag"]
    switch (last.status, last.headers["x-error-code"]) {
    case (404, "EntryNotFound"): return .absent(.certain)
    // Mirrors send no code, and neither does a server that is no hub.
    case (404, nil): return .absent(.unconfirmed)
    case (_, "GatedRepo"): throw gated
    case (401, _), (403, _), (404, _): throw unknown(revision: revision)
    case (200, _): break
    case (300..<400, _) where linkedTag != nil: break
    default: throw RequestFailure(last)
    }
    let tag = (linkedTag ?? last.headers["etag"] ?? "")[...]
    let etag = tag.dropFirst(tag.hasPrefix("W/") ? 2 : 0).trimmed
    guard let commit = first("x-repo-commit"), commit.isPlainName, etag.isPlainName else {
      throw RequestFailure("the server does not answer as a model hub does")
    }
    let size = last.headers["x-linked-size"] ?? (last.status == 200 ? last.headers["content-length"] : nil)
    return .present(Listing(commit: commit, etag: String(etag), size: size.flatMap { Int($0) }))
  }

  /// Writes a file's bytes to `output`, and throws unless they are the ones that were listed.
  func download(_ file: String, listed listing: Listing, to output: AtomicFile) throws {
    let stage = "Downloading \(name) (\(file)" + (listing.size.map { ", " + $0.asFileSize } ?? "") + ")"
    var check = DownloadCheck(etag: listing.etag, size: listing.size)
    try connection.download(path(of: file, at: listing.commit)) { bytes in
      check.add(bytes)
      if check.count > listing.size ?? .max { throw RequestFailure("\(file) is longer than the hub lists") }
      try output.append(bytes)
      try connection.monitor.report(stage, check.count, of: listing.size ?? .max)
    }
    if let fault = check.fault { throw RequestFailure("\(file) \(fault)") }
  }

  private func path(of file: String, at revision: String) -> String {
    "/\(name)/resolve/\(revision.split(separator: "/").joined(separator: "%2F"))/\(file)"
  }

  func unknown(revision: String) -> GlossaError {
    let model = revision == "main" ? name : "\(name)@\(revision)"
    return GlossaError(
      "there is no file, folder or public model named \(model) (asked \(settings.endpoint))",
      remedy: "Check the spelling and any revision; names look like \(TextEncoder.defaultName). "
        + "For a private model, \(tokenAdvice).", kind: .model)
  }

  private var gated: GlossaError {
    GlossaError(
      "\(name) is only for those who have accepted its terms",
      remedy: "Accept them at \(settings.endpoint)/\(name), and \(tokenAdvice).", kind: .model)
  }

  private var tokenAdvice: String {
    "set HF_TOKEN to a token that may read it" + (connection.wasTokenRefused ? "; yours was refused" : "")
  }
}
