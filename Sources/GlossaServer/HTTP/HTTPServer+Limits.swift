import GlossaWorkflows

// What a server says when a client passes a limit, or the system denies it something.
extension HTTPServer {
  var bodyTooLarge: HTTPError {
    HTTPError(
      .contentTooLarge, "The body is over the limit of \(limits.bodySize.counted("byte")). Send less.")
  }

  var notHTTP: HTTPError {
    let limit = ServerLimits.headerSize.counted("byte")
    return HTTPError(
      .badRequest, "This is not plain HTTP/1.1, or its headers are over the limit of \(limit).")
  }

  var tooSlow: HTTPError {
    HTTPError(.requestTimeout, "The request did not arrive whole within \(limits.idleSeconds) seconds.")
  }

  var tooManyConnections: HTTPError {
    .busy("The limit of \(limits.connectionCount.counted("open connection")) is reached. Try again.")
  }

  static func cannotListen(host: String, port: UInt16, code: Int32) -> GlossaError {
    let isPortAtFault = code == EADDRINUSE || code == EACCES
    let reason =
      isPortAtFault ? String(cString: strerror(code)).lowercased() : "it is no address of this machine"
    let remedy: Message =
      isPortAtFault
      ? "Choose another port, or let \(setting: "port", "0") take a free one."
      : "Give \(setting: "host", "127.0.0.1") for this machine alone, or 0.0.0.0 for every network."
    return GlossaError("cannot listen on port \(port) of \(host): \(reason)", remedy: remedy, kind: .system)
  }

  /// Raises the process's limit on open files, so that the limit on connections is the one that clients meet.
  static func allowOpenFiles(for connectionCount: Int) throws {
    #if canImport(Glibc)
      let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    #else
      let resource = RLIMIT_NOFILE
    #endif
    var limit = rlimit()
    guard getrlimit(resource, &limit) == 0 else { return }
    // The models' files, the log and the loop take a few.
    let needed = rlim_t(connectionCount + 20)
    guard needed <= limit.rlim_max else {
      throw GlossaError(
        "the system allows \(limit.rlim_max) open files, too few for \(connectionCount.counted("connection"))",
        remedy: "Raise that limit, or lower \(setting: "maximumConnections").", kind: .system)
    }
    // A whole backlog is accepted before any of it is refused.
    let wanted = needed + rlim_t(LingeringSockets.maximumCount) + rlim_t(SOMAXCONN)
    limit.rlim_cur = max(limit.rlim_cur, min(wanted, limit.rlim_max))
    setrlimit(resource, &limit)
  }
}
