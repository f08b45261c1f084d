/// A running program whose output is read through a pipe. Dropping it ends the program.
///
/// No shell takes part. Only Linux and macOS can start a program; elsewhere the initializer throws.
package final class ChildProcess {
  private var id: pid_t?
  private let output: Pipe
  private let errors: Pipe
  private var buffer = [UInt8](repeating: 0, count: 1 << 16)
  /// The start of what the program has written to its standard error.
  private var errorBytes: [UInt8] = []

  private static let mostErrorBytes = 1 << 16

  /// Starts the program `arguments[0]`, which is looked up in `PATH`.
  ///
  /// `input` is all of its standard input, and must fit in a pipe: 16 KB always does. Other users can see a
  /// program's arguments, so secrets belong there. An open `inputFile` takes the pipe's place.
  package init(
    _ arguments: [String], environment: [String: String] = ProcessInfo.processInfo.environment,
    input: String = "", inputFile: Int32? = nil
  ) throws {
    guard let feed = Pipe(), let output = Pipe(), let errors = Pipe() else {
      throw GlossaError.cannot("start", arguments[0])
    }
    self.output = output
    self.errors = errors
    _ = fcntl(feed.writer, F_SETFL, O_NONBLOCK)
    guard Array(input.utf8).withUnsafeBytes({ writeAll($0, to: feed.writer) }) == 0 else {
      throw GlossaError.cannot("start", arguments[0], code: E2BIG)
    }
    id = try Self.spawn(
      arguments, environment: environment, streams: [inputFile ?? feed.reader, output.writer, errors.writer])
    for pipe in [feed, output, errors] { pipe.closeWriter() }
  }

  deinit {
    if let id { kill(id, SIGKILL) }
    _ = wait()
  }

  /// The next bytes of the output: none after a fifth of a second of silence, and nil at its end.
  package func readOutput() -> ArraySlice<UInt8>? {
    var requests = [output, errors].map { pollfd(fd: $0.reader, events: Int16(POLLIN), revents: 0) }
    guard poll(&requests, 2, 200) > 0 else { return [] }
    if requests[1].revents != 0 { readErrors() }
    guard requests[0].revents != 0 else { return [] }
    let count = read(output.reader, &buffer, buffer.count)
    if count < 0 && errno == EINTR { return [] }
    return count > 0 ? buffer[..<count] : nil
  }

  /// Waits for the program to end. Call it once its output has ended.
  package func finish() -> (succeeded: Bool, errors: String) {
    while errors.reader >= 0 { readErrors() }
    return (wait() == 0, String(decoding: errorBytes, as: UTF8.self))
  }

  private func readErrors() {
    let count = read(errors.reader, &buffer, buffer.count)
    if count > 0 {
      errorBytes += buffer[..<min(count, Self.mostErrorBytes - errorBytes.count)]
    } else if count == 0 || errno != EINTR {
      errors.closeReader()
    }
  }

  private func wait() -> Int32 {
    var status: Int32 = -1
    while let id, waitpid(id, &status, 0) < 0, errno == EINTR {}
    id = nil
    return status
  }

  /// `streams` become the program's standard input, output and error.
  private static func spawn(_ arguments: [String], environment: [String: String], streams: [Int32]) throws
    -> pid_t
  {
    #if os(Linux) || os(macOS)
      #if os(Linux)
        var actions = posix_spawn_file_actions_t()
      #else
        var actions: posix_spawn_file_actions_t?
      #endif
      posix_spawn_file_actions_init(&actions)
      defer { posix_spawn_file_actions_destroy(&actions) }
      for (number, descriptor) in streams.enumerated() {
        posix_spawn_file_actions_adddup2(&actions, descriptor, Int32(number))
      }

      let words = arguments.map { strdup($0) }
      let variables = environment.map { strdup("\($0.key)=\($0.value)") }
      defer { for string in words + variables { free(string) } }
      var id: pid_t = 0
      let code = posix_spawnp(&id, arguments[0], &actions, nil, words + [nil], variables + [nil])
      guard code == 0 else { throw GlossaError.cannot("start", arguments[0], code: code) }
      return id
    #else
      throw GlossaError.cannot("start", arguments[0], code: ENOTSUP)
    #endif
  }

  /// The two ends of a pipe, which programs do not inherit. A closed end is -1, which `poll` passes over.
  private final class Pipe {
    private var ends: [Int32] = [-1, -1]

    var reader: Int32 { ends[0] }
    var writer: Int32 { ends[1] }

    init?() {
      guard pipe(&ends) == 0 else { return nil }
      for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    }

    deinit {
      closeReader()
      closeWriter()
    }

    func closeReader() { closeEnd(0) }
    func closeWriter() { closeEnd(1) }

    private func closeEnd(_ index: Int) {
      if ends[index] >= 0 { close(ends[index]) }
      ends[index] = -1
    }
  }
}
