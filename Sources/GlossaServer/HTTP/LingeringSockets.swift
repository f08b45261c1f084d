import CEvent
import GlossaWorkflows

/// Sockets that have sent their last response, and discard what still arrives.
///
/// Closing a socket with unread input resets it, and a client that is still sending would then never read why
/// it was refused (RFC 9112, section 9.6).
final class LingeringSockets {
  static let maximumCount = 128

  private let loop: EventLoop
  private var sockets: [Int32: (reading: Event, deadline: ContinuousClock.Instant)] = [:]
  private var discarded = [UInt8](repeating: 0, count: 1 << 16)

  init(on loop: EventLoop) { self.loop = loop }

  deinit {
    for socket in Array(sockets.keys) { end(socket) }
  }

  /// Keeps a socket open for two seconds after its owner has closed it, or until the client has.
  func add(_ original: Int32) {
    guard sockets.count < Self.maximumCount, case let socket = dup(original), socket >= 0 else { return }
    let reading = Event(reading: socket, on: loop) { [unowned self] in
      let count = read(socket, &discarded, discarded.count)
      if count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR) { end(socket) }
    }
    sockets[socket] = (reading, .now + .seconds(2))
  }

  func closeOverdue() {
    let now = ContinuousClock.now
    for socket in sockets.filter({ $0.value.deadline < now }).map(\.key) { end(socket) }
  }

  private func end(_ socket: Int32) {
    sockets[socket] = nil
    close(socket)
  }
}
