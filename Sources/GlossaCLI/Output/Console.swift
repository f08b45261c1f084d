import Glossa

/// Where a command prints: results to standard output, and all else to standard error.
final class Console {
  /// Whoever was reading standard output has gone, so there is nothing more to do.
  struct ClosedPipe: Error {}

  /// Whether `--json` was given.
  let wantsJSON: Bool
  let isQuiet: Bool
  /// Whether results go to a terminal.
  var isTerminal: Bool { file == nil && Self.outputIsTerminal }
  /// Whether results are shown in colour.
  var showsColor: Bool { file == nil && Self.outputAllowsColor }
  /// Hand this to long work, and a terminal shows a progress bar.
  let monitor: ProgressMonitor

  private let bar: ProgressBar?
  private var buffer: [UInt8] = []
  private var file: AtomicFile?
  private var failure: (any Error)?

  private static let outputIsTerminal = isatty(STDOUT_FILENO) == 1
  private static let outputAllowsColor = allowsColor(on: STDOUT_FILENO)

  init(wantsJSON: Bool = false, isQuiet: Bool = false) {
    self.wantsJSON = wantsJSON
    self.isQuiet = isQuiet
    let bar = !isQuiet && Self.isCapableTerminal(STDERR_FILENO) ? ProgressBar() : nil
    monitor = ProgressMonitor { bar?.show($0) }
    self.bar = bar
  }

  /// How many columns a line of results should take at most.
  var width: Int { min(120, max(50, terminalWidth(of: STDOUT_FILENO) ?? 100)) }

  // MARK: Results

  func print(_ line: StyledText = "") {
    line.write(to: &buffer, inColor: showsColor)
    endLine()
  }

  func print(lines: [String]) {
    for line in lines { print(StyledText(line)) }
  }

  /// Prints a value on one line.
  func print(json: JSONValue) {
    json.write(to: &buffer)
    endLine()
  }

  /// Writes data for another program, such as CSV, as it is.
  func write(_ bytes: some Sequence<UInt8>) {
    buffer += bytes
    if buffer.count >= 1 << 16 { drain() }
  }

  /// Sends what has been printed. A command that streams calls this after each batch.
  func flush() throws {
    drain()
    if let failure { throw failure }
  }

  /// Sends the results that `body` prints to a file, which appears only if it succeeds. No path, or `-`,
  /// means standard output.
  func redirecting(to path: String?, _ body: () throws -> Void) throws {
    guard let path, path != "-" else { return try body() }
    try flush()
    file = try AtomicFile(path: path)
    defer { (file, buffer) = (nil, []) }
    try body()
    try flush()
    try file?.commit()
  }

  // MARK: Everything else

  /// Says what was detected or chosen, unless `--quiet` was given.
  func note(_ line: StyledText) {
    if !isQuiet { tell(line) }
  }

  func warn(_ message: String) { note("\("warning:", .yellow, .bold) \(message)") }

  /// Prints to standard error even under `--quiet`.
  func tell(_ line: StyledText) {
    drain()
    var bytes: [UInt8] = []
    line.write(to: &bytes, inColor: Self.allowsColor(on: STDERR_FILENO))
    _ = (bytes + [0x0A]).withUnsafeBytes { writeAll($0, to: STDERR_FILENO) }
  }

  private func endLine() { write(CollectionOfOne(0x0A)) }

  private func drain() {
    bar?.clear()
    defer { buffer.removeAll(keepingCapacity: true) }
    guard failure == nil else { return }
    if let file {
      do { try file.append(buffer) } catch { failure = error }
    } else if case let code = buffer.withUnsafeBytes({ writeAll($0, to: STDOUT_FILENO) }), code != 0 {
      failure = code == EPIPE ? ClosedPipe() : GlossaError.cannot("write", "standard output", code: code)
    }
  }

  private static func isCapableTerminal(_ descriptor: Int32) -> Bool {
    isatty(descriptor) == 1 && getenv("TERM").map { String(cString: $0) } != "dumb"
  }

  private static func allowsColor(on descriptor: Int32) -> Bool {
    isCapableTerminal(descriptor) && getenv("NO_COLOR")?.pointee ?? 0 == 0
  }
}

func terminalWidth(of descriptor: Int32) -> Int? {
  var size = winsize()
  return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
}
