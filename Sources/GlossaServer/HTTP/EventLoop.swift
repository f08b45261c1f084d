import CEvent
import GlossaWorkflows

/// libevent's loop. Only ``post(_:)`` and ``isCurrent`` may be used from a thread other than the one that runs it.
final class EventLoop: @unchecked Sendable {
  typealias Job = @Sendable () -> Void

  let base: OpaquePointer

  private let thread = Locked<pthread_t?>(nil)
  private let jobs = Locked<[Job]>([])
  /// A pipe's two ends. Another thread wakes the loop by writing a byte.
  private var bell: [Int32] = [-1, -1]
  private var ringing: Event?

  init() throws {
    guard pipe(&bell) == 0, let base = event_base_new() else {
      throw GlossaError.cannot("start", "the server")
    }
    self.base = base
    for end in bell {
      evutil_make_socket_nonblocking(end)
      evutil_make_socket_closeonexec(end)
    }
    ringing = Event(reading: bell[0], on: self) { [unowned self] in runJobs() }
  }

  deinit {
    ringing = nil
    event_base_free(base)
    for end in bell { close(end) }
  }

  /// Whether the calling thread is the loop's.
  var isCurrent: Bool { thread.withLock { $0.map { pthread_equal($0, pthread_self()) != 0 } ?? false } }

  /// Whether other events are ready, beside the one that is being handled.
  var hasMoreToDo: Bool { event_base_get_num_events(base, EVENT_BASE_COUNT_ACTIVE) > 0 }

  /// Handles events on the calling thread until ``stop()``.
  func run() {
    thread.withLock { $0 = pthread_self() }
    event_base_dispatch(base)
    thread.withLock { $0 = nil }
  }

  func stop() { event_base_loopexit(base, nil) }

  /// Has the loop run `job`. Asked on its own thread, it does so before it next reads or writes any socket
  /// that is not ready yet.
  func post(_ job: @escaping Job) {
    let isFirst = jobs.withLock { jobs in
      jobs.append(job)
      return jobs.count == 1
    }
    if isCurrent {
      ringing?.activate()
    } else if isFirst {
      _ = write(bell[1], "!", 1)
    }
  }

  private func runJobs() {
    var rings = [UInt8](repeating: 0, count: 256)
    _ = read(bell[0], &rings, rings.count)
    let waiting = jobs.withLock { jobs in
      defer { jobs = [] }
      return jobs
    }
    for job in waiting { job() }
  }
}

/// A socket, a timer or a signal that a loop watches for as long as this object lives.
final class Event {
  private var handle: OpaquePointer?
  private let handler: () -> Void

  convenience init(reading descriptor: Int32, on loop: EventLoop, _ handler: @escaping () -> Void) {
    self.init(descriptor, kind: EV_READ, on: loop, handler)
    event_add(handle, nil)
  }

  convenience init(signal: Int32, on loop: EventLoop, _ handler: @escaping () -> Void) {
    self.init(signal, kind: EV_SIGNAL, on: loop, handler)
    event_add(handle, nil)
  }

  convenience init(everyMilliseconds period: Int, on loop: EventLoop, _ handler: @escaping () -> Void) {
    self.init(-1, kind: 0, on: loop, handler)
    var interval = timeval(tv_sec: period / 1000, tv_usec: .init(period % 1000 * 1000))
    event_add(handle, &interval)
  }

  private init(_ source: Int32, kind: Int32, on loop: EventLoop, _ handler: @escaping () -> Void) {
    self.handler = handler
    let callback: event_callback_fn = { _, _, context in
      // A copy, since the handler may let go of its event.
      let handler = object(at: context, as: Event.self)?.handler
      handler?()
    }
    handle = event_new(loop.base, source, Int16(kind | EV_PERSIST), callback, address(of: self))
  }

  deinit { event_free(handle) }

  func activate() { event_active(handle, EV_READ, 0) }
}

/// What a C callback is given, to find an object again. The object must outlive the callback's registration.
func address(of object: AnyObject) -> UnsafeMutableRawPointer { Unmanaged.passUnretained(object).toOpaque() }

/// The inverse of ``address(of:)``.
func object<Object: AnyObject>(at address: UnsafeMutableRawPointer?, as type: Object.Type) -> Object? {
  address.map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
}
