import Glossa

/// Where a command prints: results to standard output, and all else to standard error.
final class Console {
  /// Whoever was reading standard output has gone, so there is nothing more to do.
  struct ClosedPipe: Error {}

  /// Whether `--json` was given.
  let wantsJSON: Bool
  let isQuiet: Bool
  /// Whether standard output is a terminal.
  let isTerminal = isatty(STDOUT_FILENO) == 1
  /// Whether results are shown in colour.
  let showsColor = Console.allowsColor(on: STDOUT_FILENO)
  /// Hand this to long work, and a terminal shows a progress bar.
  let monitor: ProgressMonitor

  private let bar: ProgressBar?
  private var buffer: [UInt8] = []
  private var writeError: Int32 = 0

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
    if writeError == EPIPE { throw ClosedPipe() }
    if writeError != 0 { throw GlossaError.cannot("write", "standard output", code: writeError) }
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
    if writeError == 0 { writeError = buffer.withUnsafeBytes { writeAll($0, to: STDOUT_FILENO) } }
    buffer.removeAll(keepingCapacity: true)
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
