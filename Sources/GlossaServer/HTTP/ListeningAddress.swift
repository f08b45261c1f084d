import CEvent
import GlossaWorkflows

/// Where a server listens.
package struct ListeningAddress: Sendable {
  /// The address in numbers, such as `127.0.0.1` or `::1`.
  package let host: String
  package let port: Int

  /// Asks a socket, which knows the port that the system chose and the address that a name stood for.
  init(of socket: Int32) throws {
    var storage = sockaddr_storage()
    var size = socklen_t(MemoryLayout<sockaddr_storage>.size)
    var host = [CChar](repeating: 0, count: 128)
    var port = [CChar](repeating: 0, count: 16)
    let isKnown = withUnsafeMutablePointer(to: &storage) { storage in
      storage.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        getsockname(socket, address, &size) == 0
          && getnameinfo(address, size, &host, 128, &port, 16, NI_NUMERICHOST | NI_NUMERICSERV) == 0
      }
    }
    guard isKnown else { throw GlossaError.cannot("start", "the server") }
    self.host = String(decoding: host.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    self.port = Int(atoi(port))
  }

  /// Whether only this machine can connect.
  package var isLoopback: Bool { host.hasPrefix("127.") || host == "::1" }

  /// Such as `http://127.0.0.1:8080`.
  package var url: String { "http://" + (host.contains(":") ? "[\(host)]" : host) + ":\(port)" }
}
