import Glossa

/// A running program whose output is read through a pipe. Dropping it ends the program.
///
/// The program must write little to its standard error, which is read only when its output has ended.
final class ChildProcess {
  private var id: pid_t?
  private var output: [Int32] = [-1, -1]
  private var errors: [Int32] = [-1, -1]
  private var buffer = [UInt8](repeating: 0, count: 1 << 16)

  /// Starts the program `arguments[0]`, which is looked up in `PATH`.
  init(_ arguments: [String], environment: [String: String]) throws {
    guard pipe(&output) == 0, pipe(&errors) == 0 else { throw GlossaError.cannot("start", arguments[0]) }
    for descriptor in output + errors { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    id = try Self.spawn(arguments, environment: environment, output: output[1], errors: errors[1])
    close(output.removeLast())
    close(errors.removeLast())
  }

  deinit {
    if let id { kill(id, SIGKILL) }
    _ = wait()
    for descriptor in output + errors where descriptor >= 0 { close(descriptor) }
  }

  /// The next bytes of the output: none after a fifth of a second of silence, and nil at its end.
  func readOutput() -> ArraySlice<UInt8>? {
    var request = pollfd(fd: output[0], events: Int16(POLLIN), revents: 0)
    guard poll(&request, 1, 200) > 0 else { return [] }
    let count = read(output[0], &buffer, buffer.count)
    if count < 0 && errno == EINTR { return [] }
    return count > 0 ? buffer[..<count] : nil
  }

  /// Waits for the program to end.
  func finish() -> (succeeded: Bool, errors: String) {
    let message = (try? MappedFile.readToEnd(errors[0], name: "standard error")) ?? []
    return (wait() == 0, String(decoding: message, as: UTF8.self))
  }

  private func wait() -> Int32 {
    var status: Int32 = -1
    while let id, waitpid(id, &status, 0) < 0, errno == EINTR {}
    id = nil
    return status
  }

  private static func spawn(
    _ arguments: [String], environment: [String: String], output: Int32, errors: Int32
  ) throws -> pid_t {
    #if os(Linux) || os(macOS)
      #if os(Linux)
        var actions = posix_spawn_file_actions_t()
      #else
        var actions: posix_spawn_file_actions_t?
      #endif
      posix_spawn_file_actions_init(&actions)
      defer { posix_spawn_file_actions_destroy(&actions) }
      posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
      posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)
      posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO)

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
}
