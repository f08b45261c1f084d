import Glossa

/// HTTP requests, made by the `curl` program: FoundationNetworking cannot be linked statically.
///
/// `curl` is started with no shell. It honours the usual variables for proxies and certificates.
struct Curl {
  /// `curl` could not be started, or could not finish its request.
  struct Failure: Error {
    let reason: String
  }

  /// One answer of a server.
  struct Response {
    let status: Int
    /// Keyed by lowercase name.
    var headers: [String: String] = [:]
  }

  let environment: [String: String]
  let monitor: ProgressMonitor

  /// The answers to a HEAD request: one for each redirection, then the last.
  func head(_ address: String) throws -> [Response] {
    var output: [UInt8] = []
    try run(["--head", "--url", address]) { output += $0 }
    var responses: [Response] = []
    for line in String(decoding: output, as: UTF8.self).split(whereSeparator: \.isNewline) {
      if line.hasPrefix("HTTP/") {
        responses.append(
          Response(status: line.split(separator: " ").dropFirst().first.flatMap { Int($0) } ?? 0))
      } else if let colon = line.firstIndex(of: ":"), let last = responses.indices.last {
        responses[last].headers[line[..<colon].lowercased()] = String(line[colon...].dropFirst().trimmed)
      }
    }
    return responses
  }

  /// Passes the body at `address` to `receive`, piece by piece.
  func get(_ address: String, receive: (ArraySlice<UInt8>) throws -> Void) throws {
    try run(["--fail", "--url", address], receive: receive)
  }

  private static let commonArguments = [
    "curl", "--disable", "--silent", "--show-error", "--globoff", "--location", "--proto", "=http,https",
    "--connect-timeout", "15", "--speed-limit", "1", "--speed-time", "60", "--user-agent", "glossa",
  ]

  private func run(_ arguments: [String], receive: (ArraySlice<UInt8>) throws -> Void) throws {
    let process: ChildProcess
    do {
      process = try ChildProcess(Self.commonArguments + arguments, environment: environment)
    } catch {
      throw Failure(reason: "curl cannot be started; is it installed?")
    }
    while let bytes = process.readOutput() {
      try monitor.checkCancellation()
      if !bytes.isEmpty { try receive(bytes) }
    }
    let (succeeded, errors) = process.finish()
    guard succeeded else {
      throw Failure(reason: errors.split(whereSeparator: \.isNewline).first.map(String.init) ?? "curl failed")
    }
  }
}

extension Substring {
  /// This text without the spaces and quotation marks around it.
  var trimmed: Substring {
    let isPadding = { (character: Character) in character.isWhitespace || "\"'".contains(character) }
    let rest = drop(while: isPadding)
    return rest.lastIndex { !isPadding($0) }.map { rest[...$0] } ?? rest
  }
}
